import { message } from '../../base/message';
import type { ManagerClaim } from '../../claims/kinds/packageManager';
import type { PackageManager } from '../../project/packageManagers';
import type { Fix } from '../finding';

/** The same command for another package manager. Options differ between them, so a command with any gets no fix. */
export function changeManager(
  { manager, job, rest, range, block }: ManagerClaim,
  successor: PackageManager,
  scripts: string[],
): Fix[] {
  const [first = ''] = rest;
  const isOfNpm = manager.ecosystem === 'npm';
  // A Python tool hands all that follows a program's name to the program.
  const own = job === 'run' && !isOfNpm ? [first] : rest;
  const hasOptions = own.some((word) => word.startsWith('-') && !(isOfNpm && job === 'add' && word === '-D'));
  const runsScript = isOfNpm && scripts.includes(first);
  if (hasOptions || (isOfNpm && job === 'run' && !runsScript) || (!job && !runsScript)) return [];
  const [words] = successor.jobs[job ?? 'run'].split('|');
  const text = [successor.name, words, ...(job ? [] : [first])].join(' ');
  const old = block.text.slice(range.start - block.range.start, range.end - block.range.start);
  return [{ title: message('Change {0} → {1}', old, text), safe: false, edits: [{ ...range, text }] }];
}
