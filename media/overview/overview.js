/* global acquireVsCodeApi, document, window */
// Shows what the extension has drawn, and reports which button was pressed. It decides nothing.
const editor = acquireVsCodeApi();
const main = document.querySelector('main');
const byKey = (key) =>
  [...main.querySelectorAll('[data-key]')].find((element) => element.dataset.key === key);
let shown;

/** A chart is one stop for the Tab key. */
function makeStop(column) {
  for (const each of column.parentElement.children) each.tabIndex = each === column ? 0 : -1;
}

window.addEventListener('message', ({ data: { body } }) => {
  if (typeof body !== 'string' || body === shown) return;
  const focused = document.activeElement?.dataset.key;
  const unfolded = [...main.querySelectorAll('details[open] > summary')].map(({ dataset }) => dataset.key);
  main.innerHTML = shown = body;
  for (const key of unfolded) byKey(key)?.parentElement.setAttribute('open', '');
  for (const chart of main.querySelectorAll('.chart')) makeStop(chart.lastElementChild);
  if (focused && document.hasFocus()) byKey(focused)?.focus();
});

main.addEventListener('click', ({ target }) => {
  const key = target.closest('button')?.dataset.key;
  if (key) editor.postMessage({ key });
});

main.addEventListener('focusin', ({ target }) => target.matches('.column') && makeStop(target));

main.addEventListener('keydown', (event) => {
  const { target, key } = event;
  if (!target.matches('.column')) return;
  const next = {
    ArrowLeft: target.previousElementSibling,
    ArrowRight: target.nextElementSibling,
    Home: target.parentElement.firstElementChild,
    End: target.parentElement.lastElementChild,
  }[key];
  if (!next) return;
  event.preventDefault();
  next.focus();
});

editor.postMessage({});
