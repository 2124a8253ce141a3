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

export function annotation(
  root: string,
  severity: Severity,
  title: string,
  text: string,
  place: Partial<Location> = {},
): string {
  const top = findGitFolders(root)?.workTree ?? root;
  const file = place.file && pathFrom(top, path.resolve(root, place.file));
  const columns = place.line === place.endLine ? { col: place.column, endColumn: place.endColumn } : {};
  const properties = Object.entries({ file, line: place.line, endLine: place.endLine, ...columns, title })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${escaped(asData(String(value)), /[:,]/g)}`);
  return `::${LEVELS[severity]} ${properties.join(',')}::${asData(text)}`;
}

export function annotationsOf({ findings, touched = [], notices }: Report, root: string): string[] {
  const unmarked = touched.filter(
    ({ assessment }) => !findings.some(({ statement }) => statement === assessment.statement.id),
  );
  return [
    ...findings.map((finding) =>
      annotation(root, finding.severity, finding.rule, inEnglish(finding.message), finding),
    ),
    ...unmarked.map(
      ({
        assessment: {
          statement: { page, line, endLine },
        },
        why,
      }) =>
        annotation(root, 'info', 'Touched by this change', inEnglish(why), {
          file: page.path,
          line,
          endLine,
        }),
    ),
    ...notices.map((notice) => annotation(root, 'info', 'Memory Bank', inEnglish(notice))),
  ];
}
