import { textIn } from '../../base/textIn';
import type { FileTree } from '../../project/fileTree';
import type { Project } from '../../project/project';

/** The one file whose path ends in these words. Of namesakes, nobody can tell which is meant. */
export function onlyFileNamed(words: string, tree: FileTree): string | undefined {
  const [file, other] = tree.endingIn(words.replace(/^(?:\.\.?\/|[@#]\/)+/, ''));
  return file !== undefined && other === undefined && tree.hasFile(file) ? file : undefined;
}

export const codeOf = (project: Project, path: string): Promise<string | undefined> =>
  project.once(`text at ${path}`, () => textIn(project.workspace.files, path));

/** The last line break opens no further line. */
export const rowsOf = (text: string): string[] => text.replace(/(?:\r\n?|\n)$/, '').split(/\r\n?|\n/);
