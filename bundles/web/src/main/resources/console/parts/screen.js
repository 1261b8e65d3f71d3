import { h, put } from './dom.js';

const PERIOD = 2000;
// A slow query is asked less often, so that an open console never keeps a store busy.
const REST_FACTOR = 10;
const FOCUSABLE = 'a, button, input, summary';

/** One showing of a page: the regions that keep themselves up to date until it is left. */
export class Screen {
  #leaving = new AbortController();

  /** An element that shows `draw(await load())`, and is drawn again when the data changes. */
  live(load, draw) {
    const { signal } = this.#leaving;
    const trouble = h('p', { class: 'notice bad', role: 'alert', hidden: true });
    const content = h('div', { class: 'stack' }, h('p', { class: 'empty' }, 'Loading…'));
    let shown, timer, denied, latest = 0;
    const update = async () => {
      const began = performance.now();
      const turn = ++latest;
      clearTimeout(timer);
      try {
        if (document.hidden && shown) return;
        const data = await load();
        const text = JSON.stringify(data) + Math.floor(Date.now() / 10000);
        if (turn !== latest) return;
        trouble.hidden = true;
        denied = false;
        if (text !== shown && !(shown && isSelecting(content))) {
          shown = text;
          redraw(content, draw(data));
        }
      } catch (error) {
        put(trouble, error.message).hidden = false;
        // Asking again would only add refusals to the audit trail.
        denied = error.denied;
        if (denied) shown = undefined;
        if (!shown) put(content);
      } finally {
        if (turn === latest && !signal.aborted && !denied) {
          timer = setTimeout(update, Math.max(PERIOD, Math.min(30000, REST_FACTOR * (performance.now() - began))));
        }
      }
    };
    addEventListener('rouse-changed', update, { signal });
    signal.addEventListener('abort', () => clearTimeout(timer));
    update();
    return h('div', { class: 'stack' }, trouble, content);
  }

  close() {
    this.#leaving.abort();
  }
}

/** Has every region load again now. */
export const changed = () => dispatchEvent(new Event('rouse-changed'));

const isSelecting = element => !getSelection().isCollapsed && element.contains(getSelection().anchorNode);

// Focus follows what a control says, not its place, so that Enter never lands on another row's button.
const identity = control => `${control.closest('tr')?.dataset.key} ${control.getAttribute('aria-label')} ${control.textContent}`;

function redraw(content, children) {
  const all = selector => [...content.querySelectorAll(selector)];
  const focused = content.contains(document.activeElement) && identity(document.activeElement);
  const open = all('details').map(details => details.open);
  const scrolled = all('.scroll, pre').map(box => [box.scrollLeft, box.scrollTop]);
  put(content, children);
  all('details').forEach((details, i) => (details.open = open[i] ?? false));
  all('.scroll, pre').forEach((box, i) => scrolled[i] && box.scrollTo(...scrolled[i]));
  if (focused) all(FOCUSABLE).find(control => identity(control) === focused)?.focus({ preventScroll: true });
}
