import { OMIT_HEADERS, formatPatch, structuredPatch, type StructuredPatchHunk } from 'diff';
import { rememberSecretsIn, withoutSecrets } from '../base/secrets/mask';
import { textAfter, textBefore, type ChangePlan, type FileChange } from './plan';

// The search for the shortest diff takes time by the square of this.
const MAX_CHANGED_LINES = 2000;

const isProgram = (path: string): boolean => path.endsWith('.cjs');

/** A unified diff with `a/` and `b/` prefixes; '' when the plan changes nothing. Secrets are masked. */
export function diffOf(plan: ChangePlan): string {
  const texts = plan.changes
    .filter(({ path }) => !isProgram(path))
    .flatMap((change) => [textBefore(change), textAfter(change)]);
  for (const text of texts) rememberSecretsIn(text ?? '');
  return plan.changes.map(diffOfFile).join('');
}

function diffOfFile(change: FileChange): string {
  const before = textBefore(change);
  const after = textAfter(change);
  if (before === after) return '';
  const header = `--- ${label('a', change.path, before)}\n+++ ${label('b', change.path, after)}\n`;
  if (isProgram(change.path)) return `${header}(a generated program, not shown)\n`;
  const hunks = hunksOf(before ?? '', after ?? '');
  if (hunks.length === 0) return header;
  const unnamed = {
    oldFileName: undefined,
    newFileName: undefined,
    oldHeader: undefined,
    newHeader: undefined,
  };
  return header + formatPatch({ ...unnamed, hunks: hunks.map(masked) }, OMIT_HEADERS);
}

const masked = (hunk: StructuredPatchHunk): StructuredPatchHunk => ({
  ...hunk,
  lines: hunk.lines.map((line) => line.charAt(0) + withoutSecrets(line.slice(1))),
});

/** The library would spell a Japanese name in octal; only a name that could forge a line needs quotes. */
function label(side: string, path: string, text: string | undefined): string {
  if (text === undefined) return '/dev/null';
  const name = `${side}/${path}`;
  return /[\p{Cc}"\\]/u.test(name) ? JSON.stringify(name) : name;
}

function hunksOf(before: string, after: string): StructuredPatchHunk[] {
  const options = { context: 3, maxEditLength: MAX_CHANGED_LINES };
  const patch = structuredPatch('', '', before, after, undefined, undefined, options);
  return patch?.hunks ?? [wholeFileHunk(before, after)];
}

function wholeFileHunk(before: string, after: string): StructuredPatchHunk {
  const removed = linesOf(before);
  const added = linesOf(after);
  const marked = (mark: string, line: string): string[] =>
    line.endsWith('\n') ? [mark + line.slice(0, -1)] : [mark + line, '\\ No newline at end of file'];
  return {
    oldStart: 1,
    oldLines: removed.length,
    newStart: 1,
    newLines: added.length,
    lines: [...removed.flatMap((line) => marked('-', line)), ...added.flatMap((line) => marked('+', line))],
  };
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}
