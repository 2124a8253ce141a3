// Text that was typed in a review and is not in its file. It outlasts the window, and ends in an untitled editor.
import { ViewColumn, window, workspace, type Memento } from 'vscode';
import type { TypedText } from '../../core/upkeep/review/review';
import { l10n } from '../ui/wording';

const VERSION = 1;

const keyOf = (root: string): string => `review:${root}`;

export function keepTypedText(state: Memento, root: string, texts: TypedText[]): void {
  void state.update(keyOf(root), texts.length > 0 ? { version: VERSION, texts } : undefined);
}

export function keptTypedText(state: Memento, root: string): TypedText[] {
  const kept = state.get<{ version: number; texts: TypedText[] }>(keyOf(root));
  return kept?.version === VERSION ? kept.texts : [];
}

export async function showTypedText(texts: TypedText[]): Promise<void> {
  if (texts.length === 0) return;
  const parts = texts.map(({ file, line, text }) => `${file}:${line}\n${text}\n`);
  const content = [`${l10n.t('You typed this in a review, and it was not written.')}\n`, ...parts].join('\n');
  const document = await workspace.openTextDocument({ content });
  await window.showTextDocument(document, {
    viewColumn: ViewColumn.Beside,
    preserveFocus: true,
    preview: false,
  });
}
