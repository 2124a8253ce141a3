import { OWN_FOLDER } from '../../agents/stub';
import { parseDocument } from '../../markdown/parse';
import type { Git } from '../../ports';
import { readBlobs } from '../../project/blobs';
import { LOCK_FILES, PROSE_EXTENSIONS } from '../../project/fileKinds';
import type { Project } from '../../project/project';
import { uncommittedPaths } from '../../project/uncommitted';
import { conflictsIn } from '../../rules/conflictMarker';
import { baseName, extensionOf, isInside } from '../../text/paths';
import { lineStartsOf, positionAt } from '../../text/range';
import { findSecrets } from '../../text/secrets';
import { checkProject, type Report } from '../check';
import { blocking, warning, type Objection } from './objection';
import { outgoingOf, type Addition } from './outgoing';

const LARGE_BYTES = 512_000;
/** Where people keep made-up keys and conflicts on purpose. */
const SAMPLES =
  /(?:^|\/)(?:docs?|fixtures|testdata|tests?|__tests__|spec|examples?)\/|[._-](?:test|spec|example|sample)\b|(?:^|\/)test_/i;
const ALLOWED = /memory-bank-ignore|gitleaks:allow|allowlist secret/;
const OPENING_MARKER = /^<{7} \S/m;

function secretsIn({ commit, path, text }: Addition, isInBank: boolean): Objection[] {
  if (isInside(OWN_FOLDER, path) || LOCK_FILES.has(baseName(path))) return [];
  const secrets = findSecrets(text).filter(
    ({ range }) =>
      !ALLOWED.test(
        text.slice(
          text.lastIndexOf('\n', text.lastIndexOf('\n', range.start) - 1) + 1,
          text.indexOf('\n', range.end),
        ),
      ),
  );
  if (secrets.length === 0) return [];
  // In code, an unquoted value after "password" is an expression.
  const isCertain = secrets.some(
    ({ kind, range }) =>
      kind === 'token' ||
      kind === 'private-key' ||
      /["']/.test(text[range.start - 1] ?? '') ||
      baseName(path).startsWith('.env'),
  );
  const where = `${path} in ${commit.slice(0, 7)}`;
  return isInBank || (isCertain && !SAMPLES.test(path))
    ? [
        blocking(
          `${where} adds what looks like a secret. Take it out of that commit, or mark its line with "memory-bank-ignore secret" there.`,
        ),
      ]
    : [warning(`${where} may add a secret.`)];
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

async function workingCopyWarnings(
  project: Project,
  git: Git,
  { banks, findings }: Report,
): Promise<Objection[]> {
  const [uncommitted, unmerged] = await Promise.all([
    uncommittedPaths(project),
    git.run(['ls-files', '--unmerged']),
  ]);
  const serious = findings.filter(({ severity }) => severity !== 'info').length;
  return [
    unmerged?.length && 'A merge is unfinished here.',
    uncommitted.length > 0 && `Uncommitted files, which this push leaves behind: ${uncommitted.length}.`,
    !(await project.workspace.files.kindOf('.gitattributes')) &&
      'There is no .gitattributes. "* text=auto" in one keeps line endings alike for everyone.',
    banks.length === 0 && 'There is no memory bank.',
    serious > 0 && `Errors and warnings in the memory bank: ${serious}. "mb check" lists them.`,
  ].flatMap((text) => (text ? [warning(text)] : []));
}

export async function judgePush(project: Project, git: Git, refs: string): Promise<Objection[]> {
  const pushes = await outgoingOf(git, refs);
  if (pushes.length === 0) return [];
  const [report, { rules }] = await Promise.all([checkProject(project), project.config()]);
  const pages = new Set(report.banks.flatMap(({ files }) => files.map(({ path }) => path)));
  const objections: Objection[] = [];
  for (const { tip, additions } of pushes) {
    if (!additions) objections.push(warning('The outgoing commits could not be read, and were not checked.'));
    for (const addition of rules.secret === 'off' ? [] : (additions ?? []))
      objections.push(...secretsIn(addition, pages.has(addition.path)));
    objections.push(...(await conflictsAt(git, tip, additions ?? [])), ...(await largeFilesAt(git, tip)));
  }
  objections.push(...(await workingCopyWarnings(project, git, report)));
  return [...new Map(objections.map((each) => [each.text, each])).values()];
}
