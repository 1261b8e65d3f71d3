export const session = { user: null, csrf: null, grants: [], onEnd() {} };

const ROLES = ['observer', 'user', 'operator', 'administrator'];
const grantsAs = role => session.grants.filter(grant => ROLES.indexOf(grant.role) >= ROLES.indexOf(role));

// These only choose what to offer. The node checks each call.
export const may = role => grantsAs(role).length > 0;
export const mayEverywhere = role => grantsAs(role).some(grant => grant.stores.length + grant.workflows.length === 0);

/** Leaves out the pairs that have no value. */
export const queryOf = query => new URLSearchParams(
  (query instanceof URLSearchParams ? [...query] : Object.entries(query)).filter(([, value]) => value != null && value !== ''));

/** Marks JSON that a user typed, to be sent as it is. */
export class Typed {
  constructor(what, text) {
    this.text = text.trim() || 'null';
    try {
      JSON.parse(this.text);
    } catch (error) {
      throw new Error(`The ${what} is not JSON: ${error.message}`);
    }
  }
}

const encode = body => `{${Object.entries(body)
  .filter(([, value]) => value != null && value !== '')
  .map(([name, value]) => `"${name}":${value instanceof Typed ? value.text : JSON.stringify(value)}`)}}`;

// A payload's long numbers, such as ids, must be shown digit for digit.
const exact = (key, value, context) =>
  typeof value === 'number' && context?.source.length > 15 && String(value) !== context.source && !['started', 'finished'].includes(key)
    ? JSON.rawJSON(context.source)
    : value;

/** A name goes in the query as `id`, with `-` in the path, because a browser would resolve the name `..`. */
export async function api(method, path, query = {}, body) {
  const response = await fetch(`api/v1/${path}?${queryOf(query)}`, {
    method,
    headers: { 'X-CSRF-Token': session.csrf ?? 'none', 'Content-Type': 'application/json' },
    body: body && encode(body),
  }).catch(() => {
    throw new Error('The node does not answer. Is it running?');
  });
  if (response.status === 401 && session.user) {
    session.user = null;
    session.onEnd();
  }
  const answer = response.headers.get('Content-Type')?.includes('json') ? JSON.parse(await response.text(), exact) : null;
  if (!response.ok) {
    throw Object.assign(new Error(answer?.detail ?? `The node answered ${response.status}.`), { denied: response.status === 403 });
  }
  return answer;
}

export const get = (path, query) => api('GET', path, query);
