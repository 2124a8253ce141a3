import { noBankError } from '../../bank/absence';
import { bankFor, type Bank, type BankFile } from '../../bank/bank';
import { findBanks } from '../../bank/discovery';
import { languageFor, LANGUAGES } from '../../bank/templates/languages';
import { withTheirTopics } from '../../bank/topics';
import { findHiddenCharacters } from '../../base/hiddenText';
import { message, refusal, UserError, withRemedy } from '../../base/message';
import { relativePath } from '../../base/paths';
import { findSecrets } from '../../base/secrets/secrets';
import { explainObstacle } from '../../changes/managedBlock';
import type { ChangePlan } from '../../changes/plan';
import { endsInOpenFence } from '../../markdown/insertion';
import type { Project } from '../../project/project';
import { entryEdit } from './entryEdit';
import { ENTRY_KINDS, HOMES, sectionFor, sectionNamed, type BankEntryKind } from './homes';

export { ENTRY_KINDS, type BankEntryKind };

const LONGEST_ENTRY = 4000;

export interface NewEntry {
  text: string;
  /** Chooses the file and the section, where those are not named. */
  kind?: BankEntryKind;
  /** From the project's root or from the bank. */
  file?: string;
  /** A heading. One that is not there is added. */
  section?: string;
  /** A project path, whose bank is meant. */
  near?: string;
}

export interface EntryPlan extends ChangePlan {
  file: string;
  section: string;
  /** Where in the file the entry starts. */
  offset: number;
}

/** Throws for a text that must stay out of the bank. */
export function refuseUnfitText(text: string): void {
  if (text.length > LONGEST_ENTRY)
    throw new UserError(message('An entry may have {0} characters at most.', LONGEST_ENTRY));
  if (findSecrets(text).length > 0)
    throw refusal(
      message(
        'The entry seems to hold a secret, so nothing was written. Say where the value is kept instead.',
      ),
    );
  if (findHiddenCharacters(text).length > 0 || text.replace(/`[^`\n]*`/g, '').includes('<!--'))
    throw refusal(message('The entry holds hidden text, so nothing was written.'));
}

function pagesFor(banks: Bank[], bank: Bank, { file, kind, section }: NewEntry): BankFile[] {
  if (file === undefined) {
    const roles = kind ? [...HOMES[kind].roles, ...HOMES[kind].elsewhere] : ['active'];
    const core = bank.files.filter((page) => page.core);
    const usual = roles.flatMap((role) => core.filter((page) => page.role === role));
    return withTheirTopics(bank, section ? [...new Set([...usual, ...core])] : usual);
  }
  const wanted = file.replaceAll('\\', '/').replace(/^\.\//, '').normalize();
  const page =
    banks.flatMap(({ files }) => files).find(({ path }) => path.normalize() === wanted) ??
    bank.files.find(({ path }) => relativePath(bank.dir, path).normalize() === wanted);
  if (page) return withTheirTopics(bankFor(banks, page.path) ?? bank, [page]);
  const names = bank.files.filter(({ core }) => core).map(({ path }) => path);
  throw refusal(message('{0} is not a file of the memory bank. Choose from {1}.', file, names.join(', ')));
}

/** Adds a list item to a section, or the items of a list. It changes nothing that is there, and an entry that is there is not repeated. */
export async function planEntry(project: Project, entry: NewEntry): Promise<EntryPlan> {
  const { kind, text } = entry;
  const named = entry.section?.replace(/^\s*#+(?![#\d])|\s+/g, ' ').trim();
  if (text.trim() === '') throw new UserError(message('The entry is empty.'));
  refuseUnfitText(`${named ?? ''}\n${text}`);
  const banks = await findBanks(project);
  const bank = bankFor(banks, entry.near ?? '');
  if (!bank) throw await noBankError(project);
  const heading = named || (kind && LANGUAGES[await languageFor(project, bank)].phrases.headings[kind]);
  if (!heading) throw new UserError(message('Name the kind of the entry, or its section.'));

  const pages = pagesFor(banks, bank, { ...entry, section: named });
  const found = kind && !named ? sectionFor(pages, kind, heading) : sectionNamed(pages, heading);
  const page = found?.page ?? pages[0];
  if (!page?.document)
    throw new UserError(
      withRemedy(message('The bank has no readable file for this entry.'), {
        job: 'check',
        advice: '"mb check" says why.',
      }),
    );
  const { path, document } = page;
  const edit = entryEdit(document, found?.place ?? heading, text);
  if (!edit) {
    const reason = endsInOpenFence(document)
      ? explainObstacle(path, 'open-fence')
      : message(
          'The entry would not show in {0}, so nothing was written. Look there for a comment or block that is never closed.',
          path,
        );
    throw refusal(reason);
  }
  const place = { title: message('Add to {0}', path), file: path, section: found?.place.title ?? heading };
  if (edit === 'present')
    return {
      ...place,
      offset: found?.place.heading.range.start ?? 0,
      changes: [],
      notes: [message('{0} says that already.', path)],
    };
  const offset = edit.start + edit.text.trimEnd().search(/[^\r\n]*$/);
  return {
    ...place,
    offset,
    changes: [{ kind: 'edit', path, expected: document.text, edits: [edit] }],
    notes: [],
  };
}
