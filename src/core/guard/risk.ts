import { wordSet } from '../base/grouping';
import { baseName } from '../base/paths';
import type { Write } from './ruling';

const SENSITIVE_FOLDERS = wordSet('auth security infra k8s migrations .circleci');
const SENSITIVE_FILES =
  wordSet(`package.json package-lock.json yarn.lock pnpm-lock.yaml bun.lock bun.lockb pyproject.toml
  requirements.txt go.mod cargo.toml gemfile schema.prisma nginx.conf .gitlab-ci.yml jenkinsfile`);
const SENSITIVE_NAME =
  /^(?:tsconfig.*\.json|\.env(?:\..+)?|dockerfile.*|(?:docker-)?compose.*\.ya?ml)$|\.config\.[cm]?[jt]s$/;
const SENSITIVE_PATH = /^\.github\/workflows\/|(?:^|\/)plugin\/[^/]+\.ts$/;
/** Whole words only: "processor" holds "sso". */
const SENSITIVE_WORD = /(?<![a-z])(?:o ?auth|sso|rbac)(?![a-z])/;

function isSensitive(path: string): boolean {
  const lower = path.toLowerCase();
  const words = path.replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ').toLowerCase();
  return (
    lower
      .split('/')
      .slice(0, -1)
      .some((name) => SENSITIVE_FOLDERS.has(name)) ||
    SENSITIVE_FILES.has(baseName(lower)) ||
    SENSITIVE_NAME.test(baseName(lower)) ||
    SENSITIVE_PATH.test(lower) ||
    SENSITIVE_WORD.test(words)
  );
}

export function riskOf(writes: Write[]): 'high' | 'medium' | 'low' {
  if (writes.some(({ path }) => isSensitive(path))) return 'high';
  return new Set(writes.map(({ path }) => path)).size > 1 || writes.some(({ byShell }) => byShell)
    ? 'medium'
    : 'low';
}
