// Task contracts, in the format of personal-memory-bank. The guard reads one before each write, so this stays light.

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

/** As Python's fnmatch, where `*` crosses folders. It follows all readings at once, so no pattern can run away. */
function matches(pattern: string, path: string): boolean {
  const letters = [...path];
  let reached = [0];
  for (const token of pattern.match(/\[!?[^\]]+\]|[^]/gu) ?? []) {
    const [, negated, set] = /^\[(!?)([^]+)\]$/.exec(token) ?? [];
    const isInSet = (letter: string): boolean =>
      [...(set ?? '').matchAll(/([^])(?:-([^]))?/gu)].some(
        ([, from = '', to = from]) => from <= letter && letter <= to,
      );
    const fits = (letter?: string): boolean =>
      letter !== undefined &&
      (set ? isInSet(letter) !== (negated === '!') : token === '?' || token === letter);
    const [first] = reached;
    if (first === undefined) return false;
    reached =
      token === '*'
        ? Array.from({ length: letters.length - first + 1 }, (_, at) => first + at)
        : reached.filter((at) => fits(letters[at])).map((at) => at + 1);
  }
  return reached.includes(letters.length);
}

/** `path` is a project path. */
export function isInScope({ scope }: Contract, path: string): boolean {
  return scope.some(({ file }) => {
    const entry = file.replaceAll('\\', '/').replace(/^\.\//, '');
    return entry === path || (entry.endsWith('/') && path.startsWith(entry)) || matches(entry, path);
  });
}
