import { addDays } from '../../base/dates';
import { compareText } from '../../base/grouping';
import { message, type Message } from '../../base/message';
import { LOCAL_LEDGER } from '../../base/ports';
import { textIn } from '../../base/textIn';
import type { Project } from '../../project/project';
import { LEDGER } from '../places';
import { ENDING, parseLedgerFile, type Entry, type Parsed } from './format';

export interface LedgerFile extends Parsed {
  path: string;
  text: string;
  /** It lies in the local store, and no teammate has it. */
  isLocal: boolean;
}

export interface Ledger {
  files: LedgerFile[];
  /** The verdict that counts, by statement. */
  verdicts: Map<string, Entry>;
  notices: Message[];
}

/** A clock that was far ahead must not have the last word for years. */
export const isFromTheFuture = ({ time }: Entry, today: string): boolean => time > addDays(today, 2);

/** The newest on each statement, but the user's word before any agent's. */
export function verdictsIn(files: LedgerFile[], today: string): Map<string, Entry> {
  const horizon = addDays(today, 2);
  const rankOf = ({ verdict, time }: Entry): string =>
    `${Number(verdict === 'confirmed')}${time > horizon ? '' : time}`;
  const verdicts = new Map<string, Entry>();
  for (const { entries } of files)
    for (const entry of entries) {
      const other = verdicts.get(entry.id);
      if (!other || rankOf(other) <= rankOf(entry)) verdicts.set(entry.id, entry);
    }
  return verdicts;
}

function noticesOn({ path, fault }: LedgerFile): Message[] {
  if (fault === 'newer')
    return [message('A newer Memory Bank Keeper wrote {0}, so its verdicts are not used.', path)];
  return fault
    ? [
        message(
          '{0} is damaged, so some of its verdicts are not used. Restore it from git, or delete it.',
          path,
        ),
      ]
    : [];
}

async function readFiles({ workspace, kept }: Project): Promise<LedgerFile[]> {
  const { files, localLedger } = workspace;
  const lastRead = kept.lastRead<LedgerFile>('ledger');
  const fileOf = (path: string, text: string | undefined, isLocal: boolean): LedgerFile => {
    const known = lastRead.get(path);
    const file =
      known && known.text === text
        ? known
        : { path, text: text ?? '', isLocal, ...parseLedgerFile(text ?? '') };
    lastRead.set(path, file);
    return file;
  };
  const read: LedgerFile[] = [];
  for (const { name } of (await files.list(LEDGER)).filter(({ name }) => name.endsWith(ENDING)))
    read.push(fileOf(`${LEDGER}/${name}`, await textIn(files, `${LEDGER}/${name}`), false));
  for (const { name, text } of (await localLedger?.()) ?? [])
    if (name.endsWith(ENDING)) read.push(fileOf(`${LOCAL_LEDGER}/${name}`, text, true));
  return read.sort((a, b) => compareText(a.path, b.path));
}

export const ledgerOf = (project: Project): Promise<Ledger> =>
  project.once('ledger', async () => {
    const files = await readFiles(project);
    return { files, verdicts: verdictsIn(files, project.workspace.today), notices: files.flatMap(noticesOn) };
  });
