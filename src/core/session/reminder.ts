import phrases from '../../../templates/hooks.json';
import { quotedPath } from '../base/quoting/quotedPath';
import { fillTemplate } from '../base/template';
import type { Announcement } from './announcements';

const FILES_NAMED = 5;

/** Opens all that a hook says. Some agents hand that back as the user's next prompt. */
export const TAG = phrases.tag;

export interface Occasion {
  /** Absent where there is no bank. */
  folder?: string;
  asks: boolean;
  code: string[];
  announcements: Announcement[];
}

export function reminderOf({ folder, asks, code, announcements }: Occasion): string {
  if (folder === undefined) return [TAG, phrases.noBank, phrases.once].join(' ');
  const files = [...code.slice(0, FILES_NAMED).map(quotedPath), ...(code.length > FILES_NAMED ? ['…'] : [])];
  return [
    TAG,
    code.length > 0 && fillTemplate(phrases.code, { files: files.join(', ') }),
    announcements.length > 0 &&
      fillTemplate(phrases.announcement, { what: announcements.map((kind) => phrases[kind]).join(' and ') }),
    fillTemplate(asks ? phrases.ask : phrases.direct, {
      folder: quotedPath(`${folder || '.'}/`).slice(1, -1),
    }),
    phrases.once,
  ]
    .filter(Boolean)
    .join(' ');
}
