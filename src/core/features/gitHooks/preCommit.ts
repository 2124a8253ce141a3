import { findBanks } from '../../bank/discovery';
import { parseDocument } from '../../markdown/parse';
import type { Git } from '../../ports';
import { readBlobs } from '../../project/blobs';
import type { Project } from '../../project/project';
import { isSilenced, silencesOf } from '../../rules/suppression';
import { positionAt } from '../../text/range';
import { findSecrets } from '../../text/secrets';
import { isInBank } from '../guard/bankWrites';
import { HANDOFF_FILE } from '../handoff';
import { AUTO_COMPACT } from '../pmb';
import { blocking, warning, type Objection } from './objection';

const SETTINGS = '.claude/settings.json';

/** The blob of each file that the commit adds or changes. */
async function stagedBlobs(git: Git): Promise<Map<string, string>> {
  const changed = await git.run([
    'diff-index',
    '--cached',
    '-z',
    '--no-renames',
    '--diff-filter=AMT',
    'HEAD',
    '--',
  ]);
  // The first commit has no HEAD to differ from.
  const listing = changed ?? (await git.run(['ls-files', '-z', '--stage']));
  const rows =
    listing
      ?.toString()
      .normalize()
      .matchAll(changed ? /([\da-f]+) [AMT]\0([^\0]+)\0/g : / ([\da-f]+) 0\t([^\0]+)\0/g) ?? [];
  return new Map([...rows].map(([, blob = '', path = '']) => [path, blob]));
}

function secretLinesOf(text: string): number[] {
  const document = parseDocument(text);
  const silences = silencesOf(document);
  return findSecrets(text)
    .map(({ range }) => positionAt(document.lineStarts, range.start).line)
    .filter((line) => !isSilenced(silences, 'secret', line));
}

/** `git` must see the index that is being committed. */
export async function judgeCommit(project: Project, git: Git): Promise<Objection[]> {
  const [staged, banks, { rules }] = await Promise.all([
    stagedBlobs(git),
    findBanks(project),
    project.config(),
  ]);
  const map = {
    folders: banks.map(({ dir }) => dir),
    pages: banks.flatMap(({ files }) => files.map(({ path }) => path)),
  };
  const pages = [...staged].filter(([path]) => rules.secret !== 'off' && isInBank(map, path));
  const settings = staged.get(SETTINGS);
  const texts = await readBlobs(git, [
    ...pages.map(([, blob]) => blob),
    ...(settings ? [settings, `HEAD:${SETTINGS}`] : []),
  ]);
  const lostSetting =
    settings &&
    texts.get(`HEAD:${SETTINGS}`)?.includes(AUTO_COMPACT) &&
    !texts.get(settings)?.includes(AUTO_COMPACT);
  return [
    ...(staged.has(HANDOFF_FILE)
      ? [
          blocking(
            `${HANDOFF_FILE} is one person's work in flight. "git rm --cached ${HANDOFF_FILE}" unstages it.`,
          ),
        ]
      : []),
    ...pages.flatMap(([path, blob]) =>
      secretLinesOf(texts.get(blob) ?? '').map((line) =>
        blocking(`${path}:${line} seems to hold a secret. Remove it, and stage the file again.`),
      ),
    ),
    ...(lostSetting ? [warning(`This commit removes ${AUTO_COMPACT} from ${SETTINGS}.`)] : []),
  ];
}
