import { realpathSync } from 'node:fs';
import { Range, Uri, workspace, WorkspaceEdit, type TextDocument } from 'vscode';
import { message, refusal } from '../../core/base/message';
import type { Buffers } from '../../node/files/buffers';
import { attempt } from '../../node/files/systemErrors';
import { isUnsaved } from './documents';
import { noteWaiting } from './waitingChanges';

const realPath = (file: string): string => attempt(() => realpathSync.native(file)) ?? file;

/** The editor may know the file by another spelling: through a link, or with another drive letter case. */
function unsavedDocument(file: string): TextDocument | undefined {
  const unsaved = workspace.textDocuments.filter(
    (document) => document.uri.scheme === 'file' && isUnsaved(document),
  );
  return (
    unsaved.find(({ uri }) => uri.fsPath === Uri.file(file).fsPath) ??
    unsaved.find(({ uri }) => realPath(uri.fsPath) === realPath(file))
  );
}

/** For a command that finds its work done, which may be so only in unsaved text. */
export function noteIfUnsaved({ fsPath }: Uri): void {
  const document = unsavedDocument(fsPath);
  if (document) noteWaiting(document);
}

export const editorBuffers: Buffers = {
  textOf: (file) => unsavedDocument(file)?.getText(),

  async edit(file, edits) {
    const document = unsavedDocument(file);
    if (document) {
      const before = document.getText();
      const edit = new WorkspaceEdit();
      for (const { start, end, text } of edits) {
        edit.replace(document.uri, new Range(document.positionAt(start), document.positionAt(end)), text);
      }
      if (await workspace.applyEdit(edit)) return noteWaiting(document, before);
    }
    throw refusal(message('{0} changed in the editor meanwhile. Try again.', file));
  },
};

/** Checks follow the bank and the rule files as they are typed, but a half-typed manifest is no fact about the project. */
export const markdownBuffers: Buffers = {
  ...editorBuffers,
  textOf: (file) => (/\.(md|markdown|mdc|\w+rules)$/i.test(file) ? editorBuffers.textOf(file) : undefined),
};
