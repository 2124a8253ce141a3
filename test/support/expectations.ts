import assert from 'node:assert/strict';
import { applyEdits } from '../../src/core/base/edits';
import { inEnglish, type Message } from '../../src/core/base/message';
import { lineStartsOf, positionAt } from '../../src/core/base/range';
import { checkProject } from '../../src/core/check/check';
import { planSafeFixes } from '../../src/core/check/fix';
import { openProject } from '../../src/node/project';
import { applyPlan } from '../../src/node/writing/writer';
import { Repository, type FileSet, type Folder } from './repository';

export const BRIEF = 'memory-bank/projectbrief.md';
export const PRODUCT = 'memory-bank/productContext.md';
export const PATTERNS = 'memory-bank/systemPatterns.md';
export const TECH = 'memory-bank/techContext.md';
export const ACTIVE = 'memory-bank/activeContext.md';
export const PROGRESS = 'memory-bank/progress.md';

export const packageJson = (fields: object) =>
  `${JSON.stringify({ name: 'parcel-desk', ...fields }, null, 2)}\n`;

export interface Scenario {
  /** One commit an entry. The bank goes into the first. */
  history?: FileSet[];
  uncommitted?: FileSet;
  /** «These words» must get a warning or an error, and ‹these› an info. Nothing else may get either. */
  bank: Record<string, string>;
}

const MARK = /«([^»]*)»|‹([^›]*)›/g;

export const unmarked = (text: string) => text.replace(MARK, '$1$2');

function marksOf(file: string, text: string) {
  const plain = unmarked(text);
  return [...text.matchAll(MARK)].map((mark, earlier) => {
    const { line, column } = positionAt(lineStartsOf(plain), mark.index - 2 * earlier);
    return `${file}:${line}:${column} ${mark[1] === undefined ? 'info' : 'alarm'} ${mark[1] ?? mark[2]}`;
  });
}

export function build({ history = [], uncommitted = {}, bank }: Scenario) {
  const [first, ...later] = history;
  const pages = Object.fromEntries(Object.entries(bank).map(([file, text]) => [file, unmarked(text)]));
  return new Repository({ ...first, ...pages }, ...later).write(uncommitted);
}

/** The findings of the rules whose names start with `rule`. A rule that crashes fails the test. */
export async function findingsIn(folder: Folder, rule = '') {
  const report = await checkProject(openProject(folder.root));
  assert.deepEqual(
    report.notices.map(inEnglish).filter((notice) => notice.includes('failed')),
    [],
  );
  return report.findings
    .filter((finding) => finding.rule.startsWith(rule))
    .map((finding) => ({ ...finding, text: inEnglish(finding.message) }));
}

/** Compares a rule's findings with the marks, then shows that each fix ends its finding. */
export async function expectFindings(rule: string, scenario: Scenario) {
  const repository = build(scenario);
  const findings = await findingsIn(repository, rule);
  const found = findings.map(({ file, line, column, endLine, endColumn, severity }) => {
    const text = repository.read(file);
    const starts = lineStartsOf(text);
    const words = text.slice(starts[line - 1] + column - 1, starts[endLine - 1] + endColumn - 1);
    return `${file}:${line}:${column} ${severity === 'info' ? 'info' : 'alarm'} ${words}`;
  });
  const wanted = Object.entries(scenario.bank).flatMap(([file, text]) => marksOf(file, text));
  assert.deepEqual(found.toSorted(), wanted.toSorted());

  const project = openProject(repository.root);
  for (const { file, fixes, text } of findings) {
    const alike = (other: { file: string; message: Message }) =>
      other.file === file && inEnglish(other.message) === text;
    for (const fix of fixes) {
      const fixed = new Map([[file, applyEdits(repository.read(file), fix.edits)]]);
      const left = (await checkProject(project.withDrafts(fixed))).findings.filter(alike);
      assert.ok(left.length < findings.filter(alike).length, `"${inEnglish(fix.title)}" leaves its finding`);
    }
  }
  return { repository, findings };
}

/** As `mb check --fix`. */
export async function fixSafely(folder: Folder) {
  await applyPlan(folder.root, await planSafeFixes(openProject(folder.root)));
}
