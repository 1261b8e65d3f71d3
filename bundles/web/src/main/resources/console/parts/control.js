import { api, queryOf } from './api.js';
import { h } from './dom.js';
import { capital, number } from './format.js';
import { dialog, field, toast } from './widgets.js';

const EFFECTS = {
  suspend: 'A running step finishes, and no other starts. Timers and signals are kept.',
  resume: 'It goes on from where it was. What fell due meanwhile fires now.',
  cancel: 'The workflow is told, and may undo its work. This cannot be taken back.',
  terminate: 'It ends now, and runs no code to undo its work. This cannot be taken back.',
  delete: 'It is removed with its history. This cannot be taken back.',
};
export const COMMANDS = Object.keys(EFFECTS);
const destroys = command => !['suspend', 'resume'].includes(command);

function confirm(command, whom, send) {
  dialog(`${capital(command)} ${whom}`, [
    h('p', { class: 'muted' }, EFFECTS[command]),
    field('Reason, for the audit trail', 'reason'),
    command === 'delete' && h('label', { class: 'check' }, h('input', { type: 'checkbox', name: 'force' }), 'Even if unfinished'),
  ], capital(command), ({ reason, force }) => send({ command, reason, force: Boolean(force) }),
  destroys(command) ? 'danger' : 'primary');
}

export function commandInstances(command, targets, afterwards) {
  confirm(command, targets.length === 1 ? targets[0].id : `${targets.length} instances`, async body => {
    const results = [];
    for (const store of new Set(targets.map(target => target.store))) {
      const ids = targets.filter(target => target.store === store).map(target => target.id);
      results.push(...await api('POST', 'commands', { store }, { ...body, ids }));
    }
    const refused = results.filter(result => result.outcome === 'refused');
    if (refused.length === results.length) throw new Error(refused[0].detail);
    const outcomes = results.map(result => result.outcome ?? 'queued');
    const tally = [...new Set(outcomes)].map(outcome => `${outcomes.filter(each => each === outcome).length} ${outcome}`);
    toast(`${capital(command)}: ${tally.join(', ')}. ${refused[0]?.detail ?? ''}`, refused.length ? 'bad' : 'good');
    afterwards?.();
  });
}

export async function commandMatches(command, filter) {
  const query = queryOf(filter);
  query.set('all', 'true');
  // The answer does not cover instances that are started while the question stands.
  if (destroys(command) && !query.has('created-before')) query.set('created-before', new Date().toISOString());
  const { total } = await api('POST', 'jobs/preview', query, { command });
  confirm(command, `all ${number(total)} matching instances`, async body => {
    await api('POST', 'jobs', query, body);
    location.hash = '#/commands';
  });
}
