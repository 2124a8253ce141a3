import { LANGUAGES, type Language } from '../../../src/core/bank/templates/languages';
import { textOf } from '../../../src/core/setup/init/fact';
import { factsOf } from '../../../src/core/setup/init/facts';
import { targetBank } from '../../../src/core/setup/init/targetBank';
import { openProject } from '../../../src/node/project';
import { Folder, type FileSet } from '../../support/repository';

/** The lines that each slot of a new bank would get. */
export async function factsIn(folder: Folder, language: Language = 'en') {
  const project = openProject(folder.root);
  const found = await factsOf(project, await targetBank(project), LANGUAGES[language]);
  return Object.fromEntries(
    Object.entries(found).map(([slot, own]) => [slot, own.length > 0 ? textOf(own).split('\n') : []]),
  );
}

export const facts = (files: FileSet, language?: Language) => factsIn(new Folder(files), language);

export const manifest = (content: object) => JSON.stringify(content, undefined, 2);
