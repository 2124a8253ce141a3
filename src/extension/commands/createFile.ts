import { window } from 'vscode';
import { initialize } from '../../workflows/initialize';
import { job } from './job';

export const createFile = job<{ file: string }>('with a bank', async (editor, { file }) => {
  const { written } = await initialize(editor, { only: file });
  if (written.length > 0) await window.showTextDocument(editor.project.uriOf(file));
  else editor.conclude();
});
