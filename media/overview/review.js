/* global acquireVsCodeApi, document, window */
// Shows what the extension has drawn, and presses the button whose key is typed. It decides nothing.
const editor = acquireVsCodeApi();
const main = document.querySelector('main');
const buttons = () => [...main.querySelectorAll('[data-key]')];
const box = () => main.querySelector('textarea');

let shown = {};
/** From a press until the page that answers it. Keys wait meanwhile, so that each meets the page that it was meant for. */
let isWaiting = true;
const waitingKeys = [];

function press({ dataset: { key } }) {
  isWaiting = true;
  main.setAttribute('aria-busy', 'true');
  editor.postMessage({ key, turn: shown.turn, text: box()?.value });
}

/** A layout without Latin letters has them where an American one does. */
const nameOf = ({ key, code }) =>
  (/^[ -~]+$/.test(key) && !code.startsWith('Digit')
    ? key
    : code.replace(/^(?:Key|Digit)/, '')
  ).toUpperCase();

const buttonFor = (event) =>
  buttons().find((each) =>
    each.getAttribute('aria-keyshortcuts')?.toUpperCase().split(' ').includes(nameOf(event)),
  );

const endsTyping = ({ key, shiftKey }) => key === 'Escape' || (key === 'Enter' && !shiftKey);

const CARET_MOVES = {
  ArrowLeft: ['backward', 'character'],
  ArrowRight: ['forward', 'character'],
  ArrowUp: ['backward', 'line'],
  ArrowDown: ['forward', 'line'],
  Home: ['backward', 'lineboundary'],
  End: ['forward', 'lineboundary'],
};
const DELETIONS = { Backspace: 'delete', Delete: 'forwardDelete' };
const isCharacter = ({ key }) => [...key].length === 1;

/** For keys that came before the box did. */
function type(event) {
  const { key, shiftKey } = event;
  if (key in CARET_MOVES) window.getSelection().modify(shiftKey ? 'extend' : 'move', ...CARET_MOVES[key]);
  else if (key in DELETIONS) document.execCommand(DELETIONS[key]);
  else document.execCommand('insertText', false, key === 'Enter' ? '\n' : key);
}

function use(event) {
  if (box() && !endsTyping(event)) return type(event);
  const button = buttonFor(event);
  if (button) return press(button);
  // The keys after it were meant for later findings.
  waitingKeys.length = 0;
  main.querySelector('#unused')?.removeAttribute('hidden');
}

document.addEventListener('keydown', (event) => {
  const { key, target, repeat } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const isOurs = isCharacter(event) || ['Enter', 'Escape', 'ArrowLeft', 'ArrowRight'].includes(key);
  if (!isOurs && !(isWaiting && (key in CARET_MOVES || key in DELETIONS))) return;
  const isButtons = target.matches('button') && (key === 'Enter' || key === ' ');
  const isBoxs = box() && !endsTyping(event);
  if (!isWaiting && (isButtons || isBoxs || key === ' ')) return;
  event.preventDefault();
  // A key that is held down decides once.
  if (repeat && (isWaiting || !key.startsWith('Arrow'))) return;
  if (isWaiting) waitingKeys.push(event);
  else use(event);
});

main.addEventListener('click', ({ target }) => {
  const button = target.closest('button');
  if (button && !isWaiting) press(button);
});

function fit(area) {
  area.rows = 1;
  area.style.height = 'auto';
  area.style.height = `${area.scrollHeight + 2}px`;
}

main.addEventListener('input', ({ target }) => {
  fit(target);
  editor.postMessage({ turn: shown.turn, text: target.value });
});

const focusPage = () => (box() ?? main.querySelector('h1'))?.focus({ preventScroll: !box() });

window.addEventListener('focus', () => document.activeElement === document.body && focusPage());

window.addEventListener('message', ({ data }) => {
  if (typeof data.body !== 'string') return;
  const isAnswer = data.turn !== shown.turn;
  if (!isAnswer && (box() || data.body === shown.body)) return;
  const focused = !isAnswer && document.activeElement?.dataset.key;
  shown = data;
  main.innerHTML = data.body;
  if (isAnswer) window.scrollTo(0, 0);
  if (box()) {
    box().value = data.text;
    fit(box());
  }
  if (document.hasFocus()) {
    const same = buttons().find(({ dataset }) => dataset.key === focused);
    if (same) same.focus({ preventScroll: true });
    else focusPage();
  }
  if (!isAnswer) return;
  isWaiting = false;
  main.removeAttribute('aria-busy');
  while (!isWaiting && waitingKeys.length > 0) use(waitingKeys.shift());
});

editor.postMessage({});
