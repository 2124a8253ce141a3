// GitHub's workflow commands, which put a message beside a line of a pull request.
import path from 'node:path';
import type { Severity } from '../core/bank/config';
import { inEnglish } from '../core/base/message';
import type { Report } from '../core/check/check';
import type { Location } from '../core/check/finding';
import { pathFrom } from '../node/files/boundary';
import { findGitFolders } from '../node/git/gitFolders';

const LEVELS = { error: 'error', warning: 'warning', info: 'notice' };

const escaped = (text: string, unsafe: RegExp): string => text.replace(unsafe, encodeURIComponent);

/** The runner also obeys "##[name]" anywhere in a line. */
const asData = (text: string): string => escaped(text, /[%\r\n]/g).replaceAll('##[', '## [');

/** GitHub shows so many of each level for a step, and drops the rest without a word. */
const SHOWN = 10;

export interface Annotation {
  severity: Severity;
  title: string;
  text: string;
  place?: Partial<Location>;
}

function commandFor(root: string, { severity, title, text, place = {} }: Annotation): string {
  const top = findGitFolders(root)?.workTree ?? root;
  const file = place.file && pathFrom(top, path.resolve(root, place.file));
  const columns = place.line === place.endLine ? { col: place.column, endColumn: place.endColumn } : {};
  const properties = Object.entries({ file, line: place.line, endLine: place.endLine, ...columns, title })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${escaped(asData(String(value)), /[:,]/g)}`);
  return `::${LEVELS[severity]} ${properties.join(',')}::${asData(text)}`;
}

/** The log holds all of them, but only their text. */
function forLog(annotation: Annotation): Annotation {
  const { title, text, place: { file, line } = {} } = annotation;
  return { ...annotation, text: `${[file, line].filter(Boolean).join(':')} ${text} [${title}]`.trim() };
}

/** Where a level has too many, the last that is shown leads to the others. */
export function asCommands(annotations: Annotation[], root: string): string[] {
  return (['error', 'warning', 'info'] as const)
    .flatMap((severity): Annotation[] => {
      const own = annotations.filter((each) => each.severity === severity);
      if (own.length <= SHOWN) return own;
      const rest = own.slice(SHOWN - 1);
      const text = `${rest.length} more of this level are in the log of this step. GitHub shows only ${SHOWN}.`;
      return [...own.slice(0, SHOWN - 1), { severity, title: 'Memory Bank', text }, ...rest.map(forLog)];
    })
    .map((annotation) => commandFor(root, annotation));
}

/** What was not checked comes first, so that hints do not crowd it out. */
export function annotationsOf({ findings, touched = [], notices }: Report): Annotation[] {
  const unmarked = touched.filter(
    ({ assessment }) => !findings.some(({ statement }) => statement === assessment.statement.id),
  );
  return [
    ...notices.map((notice): Annotation => ({
      severity: 'info',
      title: 'Memory Bank',
      text: inEnglish(notice),
    })),
    ...findings.map((finding) => ({
      severity: finding.severity,
      title: finding.rule,
      text: inEnglish(finding.message),
      place: finding,
    })),
    ...unmarked.map(({ assessment, why }): Annotation => {
      const { page, line, endLine } = assessment.statement;
      const place = { file: page.path, line, endLine };
      return { severity: 'info', title: 'Touched by this change', text: inEnglish(why), place };
    }),
  ];
}
