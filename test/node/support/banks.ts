import { inEnglish } from '../../../src/core/base/message';
import { lossesOf } from '../../../src/core/losses/losses';
import { recordVersions } from '../../../src/node/losses/keptVersions';
import { openProject } from '../../../src/node/project';
import { lines, type FileSet, type Folder } from '../../support/repository';

/** A list in which no word occurs twice, and none in a list on another topic. */
export const notes = (topic: string, count: number) =>
  lines(
    ...Array.from(
      { length: count },
      (_, row) => `- ${[...'abcdefgh'].map((word) => topic + word + row).join(' ')}.`,
    ),
  );

export const PROGRESS = 'memory-bank/progress.md';
export const BRIEF = 'memory-bank/projectbrief.md';
export const EXTRA = 'memory-bank/api/notes.md';

export const progress = (count: number) => `# Progress\n\n${notes('done', count)}`;

export const BANK = {
  [BRIEF]: `# Brief\n\n${notes('goal', 5)}`,
  [PROGRESS]: progress(10),
  [EXTRA]: `# API\n\n${notes('route', 5)}`,
};

/** Writes as an agent does while the editor watches. */
export function watched(folder: Folder, files: FileSet = {}, byUser = false): Promise<void> {
  folder.write(files);
  return recordVersions(folder.root, Object.keys({ ...(byUser ? {} : BANK), ...files }), { byUser });
}

/** The first sentence of each open loss. */
export async function lossesIn({ root }: Folder): Promise<string[]> {
  return (await lossesOf(openProject(root))).map(({ reason }) => inEnglish(reason).split('. "')[0]);
}
