import type { Block, Task, TaskState } from './document';

const CHECKBOXES: Record<string, TaskState> = {
  ' ': 'open',
  x: 'done',
  X: 'done',
  '~': 'doing',
  '/': 'doing',
  '-': 'doing',
};

const EMOJI: [string, TaskState][] = [
  ['✅✓✔☑', 'done'],
  ['🔄🚧⏳🔨', 'doing'],
  ['❌⬜🔲☐📋⏸🔜', 'open'],
];

const ANY_EMOJI = `([${EMOJI.map(([marks]) => marks).join('')}])\\uFE0F?`;
const ANY_MARK = new RegExp(`\\[|${ANY_EMOJI}`, 'u');
const LEADING = new RegExp(`^[*_]{0,2}(?:\\[([ xX~/-])\\](?!\\()|${ANY_EMOJI})`, 'u');
const TRAILING = new RegExp(`${ANY_EMOJI}$`, 'u');

/** A list item or line is a task when a checkbox or emoji opens it, or an emoji ends it. */
export function taskOf({ text, range }: Block): Task | undefined {
  if (!ANY_MARK.test(text)) return undefined;
  const firstLine = text.split(/[\r\n]/, 1)[0]?.trimEnd() ?? '';
  const leading = LEADING.exec(firstLine);
  const found = leading ?? TRAILING.exec(firstLine);
  if (!found) return undefined;
  const emoji = leading ? leading[2] : found[1];
  const state = emoji ? EMOJI.find(([marks]) => marks.includes(emoji))?.[1] : CHECKBOXES[found[1] ?? ''];
  if (!state) return undefined;
  const start = found.index + found[0].search(/[^*_]/);
  const end = found.index + found[0].length;
  return {
    state,
    text: (firstLine.slice(0, start) + firstLine.slice(end)).trim(),
    mark: { start: range.start + start, end: range.start + end },
  };
}
