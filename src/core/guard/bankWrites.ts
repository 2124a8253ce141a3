// The write guard: what may never go into a bank, or out of it.
import phrases from '../../../templates/guard.json';
import type { Bank } from '../bank/bank';
import { isBankFolderName } from '../bank/layouts';
import { baseName, extensionOf, isInside } from '../base/paths';
import type { Files } from '../base/ports';
import { quotedPath } from '../base/quoting/quotedPath';
import { findSecrets } from '../base/secrets/secrets';
import { fillTemplate } from '../base/template';
import { USER_BLOCK } from '../markdown/markers';
import type { Ruling, Write } from './ruling';

/** What the guard needs to know of the banks, small enough to keep between calls. */
export interface BankMap {
  folders: string[];
  pages: string[];
  /** Those of the pages that a layout asks for, that git does not know, and that it ignores. */
  core?: string[];
  untracked?: string[];
  ignored?: string[];
  /** The main bank's. */
  active?: string;
  patterns?: string;
}

export const bankMapOf = (banks: Bank[]): BankMap => ({
  folders: banks.map(({ dir }) => dir),
  pages: banks.flatMap(({ files }) => files.map(({ path }) => path)),
  core: banks.flatMap(({ files }) => files.flatMap(({ path, core }) => (core ? [path] : []))),
});

/** A bank may share a folder such as `docs` with other things. */
const ownFolders = ({ folders }: BankMap): string[] =>
  folders.filter((folder) => isBankFolderName(baseName(folder)));

export const isInBank = (map: BankMap, path: string): boolean =>
  map.pages.includes(path) || ownFolders(map).some((folder) => isInside(folder, path));

const withLf = (text: string): string => text.replace(/\r\n?/g, '\n');

/** After the first block, an opening marker alone may be a mere mention. */
function userBlocksOf(text: string): string[] {
  return [...text.matchAll(USER_BLOCK)].flatMap(([whole, , closing = ''], at) =>
    closing || at === 0 ? [whole.slice(0, whole.length - closing.length).trim()] : [],
  );
}

function textAfter(before: string, { content, replacements = [], destroys, added = '' }: Write): string {
  if (content !== undefined || destroys) return withLf(content ?? added);
  return replacements.reduce((text, { from, to }) => text.replace(withLf(from), () => withLf(to)), before);
}

async function faultOf(
  files: Files,
  map: BankMap,
  write: Write,
): Promise<keyof typeof phrases.bank | undefined> {
  const { path, content = '', added = '', replacements = [], deletes } = write;
  if (deletes && ownFolders(map).some((folder) => isInside(path, folder))) return 'deleted';
  if (!isInBank(map, path)) return undefined;
  if (extensionOf(path) !== 'md') return deletes ? undefined : 'notMarkdown';
  const present = await files.read(path);
  const before = present.kind === 'text' ? withLf(present.text) : '';
  const written = [content, added, ...replacements.map(({ to }) => to)].join('\n');
  // A secret that is there already must not stop the edit that removes another.
  if (findSecrets(written).some(({ range }) => !before.includes(written.slice(range.start, range.end))))
    return 'secret';
  const after = textAfter(before, write);
  const kept = userBlocksOf(after);
  if (userBlocksOf(before).some((block, at) => block !== kept[at])) return 'userBlock';
  const hadText = before.trim() !== '' || (present.kind === 'unreadable' && write.content !== undefined);
  return hadText && after.trim() === '' && !write.destroys ? 'emptied' : undefined;
}

export async function judgeBankWrites(files: Files, map: BankMap, writes: Write[]): Promise<Ruling[]> {
  const rulings: Ruling[] = [];
  for (const write of writes) {
    const spellings = new Set([write.path, files.realPath?.(write.path) ?? write.path]);
    const fault = (
      await Promise.all([...spellings].map((path) => faultOf(files, map, { ...write, path })))
    ).find(Boolean);
    if (fault)
      rulings.push({
        tier: 'block',
        reason: fillTemplate(phrases.bank[fault], { file: quotedPath(write.path) }),
      });
  }
  return rulings;
}
