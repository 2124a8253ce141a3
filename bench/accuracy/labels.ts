import fs from 'node:fs';

export interface Label {
  repo: string;
  file: string;
  line: number;
  kind: string;
  verdict: string;
}

/** A line that is `unjudged` has no label, and its file was not read in full. */
export type Truth = 'stale' | 'fine' | 'unclear' | 'unjudged';

function rowsOf(table: string, columns: string[]): Record<string, string>[] {
  const [names = [], ...rows] = fs
    .readFileSync(table, 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((row) => row.split('\t'));
  const missing = columns.filter((column) => !names.includes(column));
  if (missing.length > 0) throw new Error(`${table} has no column ${missing.join(', ')}.`);
  return rows.map((cells) => Object.fromEntries(names.map((name, at) => [name, cells[at] ?? ''])));
}

export class Labels {
  readonly all: Label[];
  private readonly audited: Set<string>;

  constructor(table: string, auditedTable?: string) {
    this.all = rowsOf(table, ['repo', 'file', 'line', 'kind', 'verdict']).map(
      ({ repo = '', file = '', line, kind = '', verdict = '' }) => ({
        repo,
        file,
        line: Number(line),
        kind,
        verdict,
      }),
    );
    this.audited = new Set(
      (auditedTable ? rowsOf(auditedTable, ['repo', 'audited']) : []).flatMap(({ repo, audited = '' }) =>
        audited.split(',').map((file) => `${repo}\t${file}`),
      ),
    );
  }

  truthAt(repo: string, { file, line }: { file: string; line: number }): Truth {
    const verdicts = this.all
      .filter((label) => label.repo === repo && label.file === file && label.line === line)
      .map(({ verdict }) => verdict);
    if (verdicts.includes('stale')) return 'stale';
    if (verdicts.includes('unclear')) return 'unclear';
    return verdicts.length > 0 || this.audited.has(`${repo}\t${file}`) ? 'fine' : 'unjudged';
  }
}
