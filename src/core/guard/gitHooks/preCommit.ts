import { findPages } from '../../agents/pages/pages';
import { AUTO_COMPACT } from '../../agents/pmb';
import { HANDOFF_FILE } from '../../bank/layouts';
import type { Git } from '../../base/ports';
import { readBlobs } from '../../project/blobs';
import type { Project } from '../../project/project';
import { holdsVerdicts } from '../../verdicts/places';
import { pageTestOf, searchFiles } from './changedFiles';
import { blocking, unsearched, warning, type Objection } from './objection';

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
  if (!listing) throw new Error('Git could not list the staged files.');
  const rows = listing
    .toString()
    .normalize()
    .matchAll(changed ? /([\da-f]+) [AMT]\0([^\0]+)\0/g : / ([\da-f]+) 0\t([^\0]+)\0/g);
  return new Map([...rows].map(([, blob = '', path = '']) => [path, blob]));
}

/** `git` must see the index that is being committed. */
export async function judgeCommit(project: Project, git: Git): Promise<Objection[]> {
  const [staged, isPage] = await Promise.all([stagedBlobs(git), findPages(project).then(pageTestOf)]);
  const files = await searchFiles(
    git,
    [...staged]
      .filter(([path]) => isPage(path) || holdsVerdicts(path))
      .map(([path, blob]) => ({ path, blob, formerBlobs: [] })),
  );
  const settings = staged.get(SETTINGS);
  const texts = await readBlobs(git, settings ? [settings, `HEAD:${SETTINGS}`] : []);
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
    ...files.flatMap(({ path, secrets }) =>
      secrets.map(({ line }) =>
        blocking(`${path}:${line} seems to hold a secret. Remove it, and stage the file again.`),
      ),
    ),
    ...files.filter(({ isUnsearched }) => isUnsearched).map(({ path }) => unsearched(path)),
    ...(lostSetting ? [warning(`This commit removes ${AUTO_COMPACT} from ${SETTINGS}.`)] : []),
  ];
}
