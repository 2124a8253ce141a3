import { message, type Message } from '../../../base/message';
import { baseName } from '../../../base/paths';
import { servesAlike } from '../../../claims/judge/paths/purposes';
import type { Judged, PathClaim } from '../../../claims/judge/paths/verdict';
import { shortId } from '../../../project/history';
import { endsIn } from '../../../project/pathIndex';
import type { Project } from '../../../project/project';
import { removalOf, type Removal } from '../../../project/removals';
import type { Fix } from '../../finding';
import type { TextFile } from '../../rule';
import { changePath } from './rewrite';

/** A bare name can fit hundreds of former files; a few are enough to tell that it is ambiguous. */
const FORMER_PATHS_TRACED = 3;

export function describeRemoval({ path, commit, successor }: Removal): Message {
  if (!commit) {
    return successor
      ? message('{0} was renamed to {1} (not committed yet).', path, successor)
      : message('{0} was deleted (not committed yet).', path);
  }
  const when = [shortId(commit), commit.date];
  if (!successor) return message('{0} was deleted in {1} ({2}).', path, ...when);
  return baseName(path) === baseName(successor)
    ? message('{0} was moved to {1} in {2} ({3}).', path, successor, ...when)
    : message('{0} was renamed to {1} in {2} ({3}).', path, successor, ...when);
}

/** A line with both the old name and the new one tells of the change. */
function namesToo({ block, range, source, path: own }: PathClaim, path: string): boolean {
  if (source === 'tree' || source === 'link' || block.kind === 'code') return false;
  if (!block.text.includes(baseName(path))) return false;
  const rest = `${block.text.slice(0, range.start - block.range.start)} ${block.text.slice(range.end - block.range.start)}`;
  const name = baseName(path) === baseName(own) ? path : baseName(path);
  return rest
    .split(/[^\w./@-]+/)
    .some((word) => endsIn(word.replace(/[./]+$/, ''), name) && /[./]/.test(word));
}

interface Explanation {
  message: Message;
  fixes: Fix[];
  /** The file is surely there under another name, and serves as it did. */
  livesOn?: boolean;
}

/** The evidence against a path, and the fix that follows from it. */
export async function explain(
  project: Project,
  page: TextFile,
  { claim, verdict }: Judged,
): Promise<Explanation | undefined> {
  if (verdict.kind === 'exists' || verdict.kind === 'unknown') return undefined;
  if (verdict.kind === 'gone') {
    const removals = await Promise.all(
      verdict.paths.slice(0, FORMER_PATHS_TRACED).map((path) => removalOf(project, path)),
    );
    const removal = removals.find(({ successor }) => successor) ?? removals[0];
    if (!removal) return undefined;
    const { path, successor } = removal;
    if (successor && namesToo(claim, successor)) return undefined;
    if (!successor) return { message: describeRemoval(removal), fixes: [] };
    const isSole =
      verdict.paths.length <= FORMER_PATHS_TRACED &&
      removals.every((other) => !other.hasRival && other.successor === successor);
    const evidence = !isSole ? 'guess' : removals.every(({ certain }) => certain) ? 'certain' : 'likely';
    return {
      message: describeRemoval(removal),
      fixes: changePath(page, claim, path, successor, evidence),
      livesOn: servesAlike(path, successor),
    };
  }
  const named = claim.source === 'tree' || claim.source === 'link' ? verdict.path : claim.path;
  if (verdict.kind === 'absent')
    return { message: message('{0} does not exist in this project.', named), fixes: [] };
  const { kind, path, actual } = verdict;
  if (kind !== 'case' && namesToo(claim, actual)) return undefined;
  const messages = {
    case: message('{0} is spelt {1}.', named, actual),
    similar: message('{0} does not exist, but {1} does.', named, actual),
    elsewhere: message('{0} does not exist; the only one of that name is {1}.', named, actual),
  };
  const from =
    claim.source === 'tree' || claim.source === 'link'
      ? path
      : actual.split('/').slice(0, -claim.path.split('/').length).concat(claim.path).join('/');
  return {
    message: messages[kind],
    fixes: changePath(
      page,
      claim,
      kind === 'elsewhere' ? path : from,
      actual,
      kind === 'case' ? 'certain' : 'guess',
    ),
    livesOn: kind === 'case',
  };
}
