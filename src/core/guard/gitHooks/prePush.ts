import { hasPages } from '../../agents/pages/pages';
import { OWN_FOLDER } from '../../agents/stub';
import { configOf } from '../../bank/config';
import { baseName, extensionOf, isInside } from '../../base/paths';
import type { Git } from '../../base/ports';
import { lineStartsOf, positionAt } from '../../base/range';
import { checkProject, type Report } from '../../check/check';
import { secretsInText, type FoundSecret } from '../../check/fileSecrets';
import { conflictsIn } from '../../check/rules/conflictMarker';
import { parseDocument } from '../../markdown/parse';
import { readBlobs } from '../../project/blobs';
import { LOCK_FILES, PROSE_EXTENSIONS } from '../../project/fileKinds';
import type { Project } from '../../project/project';
import { uncommittedPaths } from '../../project/uncommitted';
import { holdsVerdicts } from '../../verdicts/places';
import { pageTestOf, searchFiles, withNewSecrets } from './changedFiles';
import { blocking, unsearched, warning, type Objection } from './objection';
import { outgoingOf, type Addition, type Outgoing } from './outgoing';

const LARGE_BYTES = 512_000;
/** Where people keep made-up keys and conflicts on purpose. */
const SAMPLES =
  /(?:^|\/)(?:docs?|fixtures|testdata|tests?|__tests__|spec|examples?)\/|[._-](?:test|spec|example|sample)\b|(?:^|\/)test_/i;
const OPENING_MARKER = /^<{7} \S/m;

function objectionTo(
  { commit, path, secrets }: { commit: string; path: string; secrets: FoundSecret[] },
  isOfPages: boolean,
): Objection[] {
  const isGenerated = (isInside(OWN_FOLDER, path) && !holdsVerdicts(path)) || LOCK_FILES.has(baseName(path));
  if (secrets.length === 0 || isGenerated) return [];
  // In code, an unquoted value after "password" is an expression.
  const isCertain = secrets.some(
    ({ kind, isQuoted }) =>
      kind === 'token' || kind === 'private-key' || isQuoted || baseName(path).startsWith('.env'),
  );
  const where = `${path} in ${commit.slice(0, 7)}`;
  return isOfPages || (isCertain && !SAMPLES.test(path))
    ? [
        blocking(
          `${where} adds what looks like a secret. Take it out of that commit, or mark its line with "memory-bank-ignore secret" there.`,
        ),
      ]
    : [warning(`${where} may add a secret.`)];
}

async function secretsInPages(git: Git, files: Required<Outgoing>['files']): Promise<Objection[]> {
  return (await withNewSecrets(git, await searchFiles(git, files))).flatMap((file) => [
    ...objectionTo(file, true),
    ...(file.isUnsearched ? [unsearched(file.path)] : []),
  ]);
}

/** Git shows no lines of a file that it takes for binary, as it does with UTF-16. */
async function secretsElsewhere(
  git: Git,
  additions: Addition[],
  files: Required<Outgoing>['files'],
): Promise<Objection[]> {
  const shown = new Set(additions.map(({ commit, path }) => commit + path.normalize()));
  const unshown = files.filter(
    ({ commit, path, blob, formerBlobs }) => !shown.has(commit + path) && !formerBlobs.includes(blob),
  );
  return [
    ...additions.map((addition) => ({ ...addition, secrets: secretsInText(addition.text) })),
    ...(await withNewSecrets(git, await searchFiles(git, unshown, LARGE_BYTES))),
  ].flatMap((file) => objectionTo(file, false));
}

/** A conflict that a later commit resolves does no harm, so the pushed version decides. */
async function conflictsAt(git: Git, tip: string, additions: Addition[]): Promise<Objection[]> {
  const suspects = new Set(
    additions.filter(({ text }) => OPENING_MARKER.test(text)).map(({ path }) => `${tip}:${path}`),
  );
  return [...(await readBlobs(git, [...suspects]))].flatMap(([name, text]) => {
    const path = name.slice(tip.length + 1);
    const isProse = PROSE_EXTENSIONS.has(extensionOf(path));
    const start = isProse
      ? conflictsIn({ path, document: parseDocument(text) })[0]?.range.start
      : /^<{7} (?!SEARCH\b)\S/m.exec(text)?.index;
    if (start === undefined) return [];
    return [
      {
        blocks: !/(?:^|\/)(?:fixtures|testdata)\//.test(path),
        text: `${path}:${positionAt(lineStartsOf(text), start).line} has a conflict marker.`,
      },
    ];
  });
}

async function largeFilesAt(git: Git, tip: string): Promise<Objection[]> {
  const [names, sizes] = await Promise.all([
    git.run(['log', '-z', '--name-only', '--format=', tip, '--not', '--remotes', '--']),
    git.run(['ls-tree', '-r', '-z', '--long', tip]),
  ]);
  const touched = new Set(names?.toString().split('\0'));
  return [...(sizes?.toString().matchAll(/ (\d{6,})\t([^\0]+)/g) ?? [])]
    .filter(
      ([, size, path = '']) =>
        Number(size) > LARGE_BYTES &&
        touched.has(path) &&
        !isInside(OWN_FOLDER, path) &&
        !LOCK_FILES.has(baseName(path)),
    )
    .map(([, size, path]) => warning(`${path} is large: ${Math.round(Number(size) / 1024)} KB.`));
}

async function workingCopyWarnings(project: Project, git: Git, report: Report): Promise<Objection[]> {
  const [uncommitted, unmerged] = await Promise.all([
    uncommittedPaths(project),
    git.run(['ls-files', '--unmerged']),
  ]);
  const serious = report.findings.filter(({ severity }) => severity !== 'info').length;
  const where = report.banks.length > 0 ? 'the memory bank' : 'the instruction files';
  return [
    unmerged?.length && 'A merge is unfinished here.',
    uncommitted.length > 0 && `Uncommitted files, which this push leaves behind: ${uncommitted.length}.`,
    !(await project.workspace.files.kindOf('.gitattributes')) &&
      'There is no .gitattributes. "* text=auto" in one keeps line endings alike for everyone.',
    !hasPages(report) && 'There is no memory bank.',
    serious > 0 && `Errors and warnings in ${where}: ${serious}. "mb check" lists them.`,
  ].flatMap((text) => (text ? [warning(text)] : []));
}

export async function judgePush(project: Project, git: Git, refs: string): Promise<Objection[]> {
  const pushes = await outgoingOf(git, refs);
  if (pushes.length === 0) return [];
  const [report, { rules }] = await Promise.all([checkProject(project), configOf(project)]);
  const isPage = pageTestOf(report);
  const isOfPages = ({ path }: { path: string }): boolean => isPage(path.normalize());
  const elsewhere = <File extends { path: string }>(files: File[] = []): File[] =>
    rules.secret === 'off' ? [] : files.filter((file) => !isOfPages(file));
  const objections: Objection[] = [];
  for (const { tip, additions, files } of pushes) {
    if (!additions || !files)
      objections.push(warning('The outgoing commits could not be read, and were not checked.'));
    objections.push(
      ...(await secretsInPages(git, files?.filter(isOfPages) ?? [])),
      ...(await secretsElsewhere(git, elsewhere(additions), elsewhere(files))),
    );
    objections.push(...(await conflictsAt(git, tip, additions ?? [])), ...(await largeFilesAt(git, tip)));
  }
  objections.push(...(await workingCopyWarnings(project, git, report)));
  return [...new Map(objections.map((each) => [each.text, each])).values()];
}
