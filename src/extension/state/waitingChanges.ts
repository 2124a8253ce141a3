// A change to a document with unsaved text goes into that text, so no agent sees it yet. Each is told once.
import type { TextDocument } from 'vscode';
import { isUnsaved, savedTextOf } from './documents';

export interface WaitingChange {
  document: TextDocument;
  /** Lines that were never saved are gone from it. */
  replacedTyping: boolean;
}

/** Each document's text before the change. */
const untold = new Map<TextDocument, string>();

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

export function noteWaiting(document: TextDocument, before = document.getText()): void {
  if (!untold.has(document)) untold.set(document, before);
}

/** The changes that have not reached the disk since they were noted. */
export function takeWaiting(): WaitingChange[] {
  const noted = [...untold].filter(([document]) => isUnsaved(document));
  untold.clear();
  return noted.map(([document, before]) => {
    const left = new Set([document.getText(), savedTextOf(document)].flatMap(linesOf));
    return { document, replacedTyping: linesOf(before).some((line) => line.trim() && !left.has(line)) };
  });
}
