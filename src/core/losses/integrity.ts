// The checksum file of personal-memory-bank.
import { CHECKSUM_FILE } from '../agents/pmb';
import { keepOutOfGit } from '../agents/workingFiles';
import { noBankError } from '../bank/absence';
import { configOf } from '../bank/config';
import { findBanks } from '../bank/discovery';
import { message, refusal, type Message } from '../base/message';
import { joinPath, relativePath } from '../base/paths';
import { textIn } from '../base/textIn';
import { Draft } from '../changes/draft';
import type { ChangePlan } from '../changes/plan';
import type { Project } from '../project/project';

const ROW = /^([^#\r\n][^\r\n]*)=([\da-f]{64})\s*$/gim;

/** The first line, where a tool says when it wrote the file. */
const HEADER = /^#.*\d{4}-\d\d-\d\d.*/;

export interface Checked {
  /** From the bank's folder. */
  name: string;
  state: 'same' | 'new' | 'changed' | 'deleted';
  /** As recorded, and as it is now. */
  sums: [string | undefined, string | undefined];
}

export const differs = ({ state }: Checked): boolean => state === 'changed' || state === 'deleted';

export function describeChecked({ name, state }: Checked): Message {
  switch (state) {
    case 'same':
      return message('{0} is unchanged.', name);
    case 'new':
      return message('{0} is new, and is recorded from now on.', name);
    case 'changed':
      return message('{0} has changed since its checksum was accepted.', name);
    case 'deleted':
      return message('{0} was deleted since its checksum was accepted.', name);
  }
}

/** Each page of the main bank, and each that the file knows. */
export async function checkIntegrity(project: Project): Promise<Checked[]> {
  const { files } = project.workspace;
  const [[bank], { folder = 'memory-bank' }, text = ''] = await Promise.all([
    findBanks(project),
    configOf(project),
    textIn(files, CHECKSUM_FILE),
  ]);
  const recorded = new Map(
    [...text.matchAll(ROW)].map(([, name = '', sum = '']) => [name, sum.toLowerCase()]),
  );
  const dir = bank?.dir ?? folder;
  const names = new Set([
    ...(bank?.files.map(({ path }) => relativePath(dir, path)) ?? []),
    ...recorded.keys(),
  ]);
  if (names.size === 0) throw await noBankError(project);
  return [...names].map((name) => {
    const [then, now] = [recorded.get(name), files.sha256?.(joinPath(dir, name))];
    return {
      name,
      sums: [then, now],
      state: !then ? 'new' : !now ? 'deleted' : then === now ? 'same' : 'changed',
    };
  });
}

/** Records new pages. A difference keeps its old checksum, and so stays reported, until it is accepted. */
export async function planChecksums(
  project: Project,
  checked: Checked[],
  accept: boolean,
): Promise<ChangePlan> {
  const draft = new Draft(project.workspace.files);
  const obstacle = await draft.obstacleTo(CHECKSUM_FILE);
  if (obstacle) throw refusal(obstacle);
  if (checked.some((each) => each.state === 'new' || (accept && differs(each)))) {
    const rows = checked.flatMap(({ name, sums: [then, now] }) => {
      const sum = accept ? now : (then ?? now);
      return sum ? [`${name}=${sum}`] : [];
    });
    const present = (await textIn(draft, CHECKSUM_FILE)) ?? '';
    const usersLines = present.replace(HEADER, '').replace(ROW, '').match(/.+/g) ?? [];
    const header = `# mb verify-integrity ${project.workspace.today}`;
    await draft.write(CHECKSUM_FILE, [header, ...usersLines, ...rows, ''].join('\n'));
    await keepOutOfGit(draft, project, CHECKSUM_FILE);
  }
  return { title: message('Record the checksums'), ...draft.changes() };
}
