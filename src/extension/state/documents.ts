import { readFileSync } from 'node:fs';
import { TabInputText, TabInputTextDiff, window, type TextDocument } from 'vscode';
import { decodeText } from '../../node/files/encoding';
import { attempt } from '../../node/files/systemErrors';

/** A document that was typed in during its save claims to be saved, and only its tab knows better. */
export function isUnsaved({ isDirty, uri }: TextDocument): boolean {
  if (isDirty) return true;
  return window.tabGroups.all.some(({ tabs }) =>
    tabs.some(({ isDirty: isMarked, input }) => {
      const shown =
        input instanceof TabInputTextDiff ? input.modified : input instanceof TabInputText && input.uri;
      return isMarked && shown && shown.toString() === uri.toString();
    }),
  );
}

/** Empty when the file is gone. */
export function savedTextOf({ uri }: TextDocument): string {
  return attempt(() => decodeText(readFileSync(uri.fsPath))) ?? '';
}
