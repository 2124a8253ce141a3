// Task contracts, in the format of personal-memory-bank. The guard reads one before each write, so this stays light.
import { matches } from '../../base/wildcards';

export const CONTRACT_FILE = '.claude/contracts/active-task.json';

export interface Contract {
  task: string;
  created_at?: string;
  expires_at?: string;
  scope: { file: string; op?: string }[];
  approved_by?: string;
  status: string;
}

/** Undefined for anything that is no contract. */
export function parseContract(text: string | undefined): Contract | undefined {
  try {
    const { task, scope, status, ...rest } = JSON.parse(text?.trim() ?? '') as Contract;
    const isWhole =
      typeof task === 'string' &&
      typeof status === 'string' &&
      scope.every(({ file }) => typeof file === 'string');
    return isWhole ? { task, scope, status, ...rest } : undefined;
  } catch {
    return undefined;
  }
}

export const hasExpired = ({ expires_at }: Contract, now: number): boolean =>
  Date.parse(expires_at ?? '') < now;

/** `path` is a project path. */
export function isInScope({ scope }: Contract, path: string): boolean {
  return scope.some(({ file }) => {
    const entry = file.replaceAll('\\', '/').replace(/^\.\//, '');
    return entry === path || (entry.endsWith('/') && path.startsWith(entry)) || matches(entry, path);
  });
}
