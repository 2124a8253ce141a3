/* global acquireVsCodeApi, document, window */
// Shows what the extension has drawn, and reports which button was pressed. It decides nothing.
const editor = acquireVsCodeApi();
const main = document.querySelector('main');
const byKey = (key) =>
  [...main.querySelectorAll('[data-key]')].find((element) => element.dataset.key === key);
let shown;

window.addEventListener('message', ({ data: { body } }) => {
  if (typeof body !== 'string' || body === shown) return;
  const focused = document.activeElement?.dataset.key;
  const unfolded = [...main.querySelectorAll('details[open] > summary')].map(({ dataset }) => dataset.key);
  main.innerHTML = shown = body;
  for (const key of unfolded) byKey(key)?.parentElement.setAttribute('open', '');
  if (focused && document.hasFocus()) byKey(focused)?.focus();
});

main.addEventListener('click', ({ target }) => {
  const key = target.closest('button')?.dataset.key;
  if (key) editor.postMessage({ key });
});

editor.postMessage({});
