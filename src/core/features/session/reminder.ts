import phrases from '../../../../templates/hooks.json';
import { fillTemplate } from '../../agents/template';
import type { Statement } from './statements';

const FILES_NAMED = 5;

/** Opens all that a hook says. Some agents hand that back as the user's next prompt. */
export const TAG = phrases.tag;

export interface Occasion {
  /** Absent where there is no bank. */
  folder?: string;
  asks: boolean;
  code: string[];
  statements: Statement[];
}

/** A file's name is the project's text, so it must not pass for part of the message. */
export const quoted = (path: string): string =>
  `\`${path.replace(/[^\p{L}\p{N} ./@()[\]+_-]/gu, '?').slice(0, 120)}\``;

export function reminderOf({ folder, asks, code, statements }: Occasion): string {
  if (folder === undefined) return [TAG, phrases.noBank, phrases.once].join(' ');
  const files = [...code.slice(0, FILES_NAMED).map(quoted), ...(code.length > FILES_NAMED ? ['…'] : [])];
  return [
    TAG,
    code.length > 0 && fillTemplate(phrases.code, { files: files.join(', ') }),
    statements.length > 0 &&
      fillTemplate(phrases.statement, { what: statements.map((kind) => phrases[kind]).join(' and ') }),
    fillTemplate(asks ? phrases.ask : phrases.direct, { folder: quoted(`${folder || '.'}/`).slice(1, -1) }),
    phrases.once,
  ]
    .filter(Boolean)
    .join(' ');
}
