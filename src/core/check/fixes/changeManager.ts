import { message } from '../../base/message';
import type { ManagerClaim } from '../../claims/kinds/packageManager';
import type { PackageManager } from '../../project/packageManagers';
import type { Fix } from '../finding';

/** The same command for another package manager. Options differ between them, so a command with any gets no fix. */
export function changeManager(
  { manager, job, rest, range }: ManagerClaim,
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
  return [{ title: message('Change to {0}', text), safe: false, edits: [{ ...range, text }] }];
}
