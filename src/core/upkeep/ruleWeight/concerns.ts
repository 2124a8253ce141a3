// Which files a rule, or a section of one, is about. A general rule that is scoped silently stops loading, so doubt rules out `isSure`.
import { importsIn } from '../../agents/loading';
import { matcherOf } from '../../agents/pages/globs';
import { headerList, headerValue } from '../../agents/ruleHeader';
import { isOurRule } from '../../agents/ruleRemoval';
import { leadsToBank } from '../../agents/existingInstructions';
import { message, type Message } from '../../base/message';
import { baseName, folderOf, isInside, resolvePath, withoutExtension } from '../../base/paths';
import { escapeRegExp } from '../../base/patterns';
import { contains, positionAt, type Range } from '../../base/range';
import { rememberingFor } from '../../base/remembering';
import { estimateTokens } from '../../base/tokens';
import { withoutBraces } from '../../base/wildcards';
import { isOtherLanguage, tallyWords } from '../../language/language';
import type { Block, Section } from '../../markdown/document';
import { headerEndOf } from '../../markdown/frontMatter';
import { isOurOwn, isSourceFile } from '../../project/fileKinds';
import type { FileTree } from '../../project/fileTree';
import type { Lines } from './repeats';
import type { StandingRule } from './standingRules';
import { GENERAL_HEADING, GENERAL_ORDER, PART_NAMES, SUBJECTS, TASK_HEADING, type Subject } from './subjects';

/** A rule for most of the code loads for most tasks anyway. */
const MOST_SHARE = 0.5;
/** A smaller passage is not worth an agent's work and a review. */
const LEAST_TOKENS = 200;
/** It can stand unquoted in any header. */
const PLAIN_GLOB = /^[\w*.][\w*./@-]*$/;

const SCOPE_KEYS = ['globs', 'paths', 'applyTo'];
const ANY_FILE = /^[*./]+$/;

export interface Concern extends Lines {
  tokens: number;
  globs: string[];
  evidence: Message;
  /** All of the file is about those files, and nothing in it speaks against that. */
  isSure: boolean;
}

/** What a rule may be about, and how much of the project that is. */
interface Reach {
  subject: Subject;
  fits: (path: string) => boolean;
  files: number;
  isMinor: boolean;
}

function reachOf(subject: Subject, tree: FileTree): Reach {
  const fits = matcherOf(subject.globs, true) ?? ((): boolean => false);
  const own = tree.files.filter(isOurOwn);
  const matching = own.filter(fits);
  const [code, allCode] = [matching.filter(isSourceFile), own.filter(isSourceFile)];
  const isMinor = matching.length > 0 && allCode.length > 0 && code.length <= MOST_SHARE * allCode.length;
  return { subject, fits, files: matching.length, isMinor };
}

/** The packages and parts of the project, such as `frontend` and `packages/billing`. */
function folderSubjectsOf(tree: FileTree): Subject[] {
  return ['', 'apps', 'packages', 'services']
    .flatMap((parent) => tree.childrenOf(parent))
    .filter(
      (path) =>
        tree.hasFolder(path) && PLAIN_GLOB.test(path) && (folderOf(path) !== '' || PART_NAMES.test(path)),
    )
    .map((path) => ({
      words: new RegExp(String.raw`\b${escapeRegExp(baseName(path))}\b`, 'i'),
      globs: [`${path}/**`],
      fences: [],
      folder: path,
    }));
}

const reachesIn = rememberingFor((tree: FileTree) => ({
  subjects: [...SUBJECTS, ...folderSubjectsOf(tree)],
  reach: rememberingFor((subject: Subject) => reachOf(subject, tree)),
}));

/** The source files and folders of the project that the blocks name. */
function pathsIn(blocks: Block[], text: string, tree: FileTree): string[] {
  const named = blocks
    .flatMap(({ spans }) => spans)
    .flatMap(({ start, end }) => resolvePath('', text.slice(start, end).replace(/\/\*.*/, '')) ?? []);
  return [...new Set(named)].filter(
    (path) =>
      path !== '' && isOurOwn(path) && (tree.hasFile(path) ? isSourceFile(path) : tree.hasFolder(path)),
  );
}

/** Whether the text stays with its subject: no code in another language, and no path where none of its files is. */
function keepsTo({ subject, fits }: Reach, blocks: Block[], paths: string[], tree: FileTree): boolean {
  const isForeign = ({ language = '' }: Block): boolean =>
    !subject.fences.includes(language) && SUBJECTS.some(({ fences }) => fences.includes(language));
  return (
    (subject.fences.length === 0 || !blocks.some(isForeign)) &&
    paths.every((path) => tree.files.some((file) => isInside(path, file) && fits(file)))
  );
}

/** Whether anything makes the rule one for every task, or could without our seeing it. */
function mayBeGeneral({ document }: StandingRule): boolean {
  const prose = document.blocks.filter(({ kind }) => kind !== 'code');
  const text = prose.map((block) => block.text).join('\n');
  return (
    GENERAL_ORDER.test(text) ||
    prose.some(({ kind, text: title }) => kind === 'heading' && isGeneralHeading(title)) ||
    importsIn(document.text).length > 0 ||
    isOtherLanguage(tallyWords(text))
  );
}

/** "Test Structure" is about tests, and "Project Structure" is not. */
const isGeneralHeading = (title: string): boolean =>
  GENERAL_HEADING.test(title) &&
  (/\bproject\b/i.test(title) || !SUBJECTS.some(({ words }) => words.test(title)));

function placeOf({ path, document }: StandingRule, range: Range): Lines & { tokens: number } {
  const text = document.text.slice(range.start, range.end).trimEnd();
  const lineAt = (offset: number): number => positionAt(document.lineStarts, offset).line;
  return {
    path,
    line: lineAt(range.start),
    lastLine: lineAt(range.start + text.length),
    tokens: estimateTokens(text),
  };
}

const wholeOf = (rule: StandingRule): Lines & { tokens: number } => ({
  ...placeOf(rule, { start: 0, end: rule.document.text.length }),
  tokens: rule.tokens,
});

/** The author has named the files, under a key that has no effect here. */
function declaredConcern(rule: StandingRule, tree: FileTree): Concern | undefined {
  const { text, blocks } = rule.document;
  for (const key of SCOPE_KEYS) {
    // Cursor lets `*.css` match in any folder, and the others do not.
    const globs = headerList(text, key)
      .flatMap(withoutBraces)
      .map((glob) => (glob.includes('/') ? glob.replace(/^\.?\//, '') : `**/${glob}`));
    if (globs.length === 0 || !globs.every((glob) => PLAIN_GLOB.test(glob))) continue;
    const reach = reachOf({ words: /$^/, globs, fences: [] }, tree);
    if (!reach.isMinor) continue;
    const evidence = message(
      'Its own "{0}" names them, to no effect. Files that match: {1}.',
      key,
      reach.files,
    );
    const isSure = !mayBeGeneral(rule) && keepsTo(reach, blocks, pathsIn(blocks, text, tree), tree);
    return { ...wholeOf(rule), globs, evidence, isSure };
  }
  return undefined;
}

/** The one kind of file that all the labels name. Of "Playwright tests" that is the narrower. */
function reachNamedBy(labels: string[], tree: FileTree): Reach | undefined {
  const { subjects, reach } = reachesIn(tree);
  const named = subjects.filter(({ words }) => labels.some((label) => words.test(label))).map(reach);
  const firm = named.filter(({ subject }) => !subject.isLoose);
  const inAll = firm.filter(({ subject }) => labels.every((label) => subject.words.test(label)));
  const [only, ...others] = [inAll, firm, named].find(({ length }) => length > 0) ?? [];
  return others.length === 0 && only?.isMinor ? only : undefined;
}

/** The blocks that name the subject or its files, or show its code. */
function signsOf({ subject, fits }: Reach, blocks: Block[], text: string, tree: FileTree): number {
  return blocks.filter(
    (block) =>
      subject.words.test(block.text) ||
      subject.fences.includes(block.language ?? '') ||
      pathsIn([block], text, tree).some((path) => fits(path) || fits(`${path}/file`)),
  ).length;
}

const evidenceFor = (label: string, signs: number, { files }: Reach): Message =>
  message(
    '"{0}" names the subject. Passages that bear that out: {1}. Files that match: {2}.',
    label,
    signs,
    files,
  );

function namedConcern(rule: StandingRule, tree: FileTree): Concern | undefined {
  const { text, blocks, sections } = rule.document;
  const name = withoutExtension(baseName(rule.path)).replace(/[-_.]+/g, ' ');
  const first = sections.find(({ range }) => range.start >= headerEndOf(rule.document));
  const title = [headerValue(text, 'description')?.replace(/["']/g, ''), first?.title]
    .filter(Boolean)
    .join(': ');
  // A file's name is in lower case, and Go is told from the verb by its capital.
  const labels = [name.replace(/\bgo\b/, 'Go'), title];
  const reach = reachNamedBy(labels, tree);
  if (!reach || !reach.subject.words.test(labels[0] ?? '')) return undefined;
  const { subject } = reach;
  const body = blocks.filter(({ isTitle }) => !isTitle);
  const [signs, paths] = [signsOf(reach, body, text, tree), pathsIn(body, text, tree)];
  if (signs < 2) return undefined;
  const isSure =
    !subject.isLoose &&
    subject.words.test(title) &&
    (subject.folder === undefined || paths.length >= 2) &&
    keepsTo(reach, body, paths, tree) &&
    !mayBeGeneral(rule);
  return {
    ...wholeOf(rule),
    globs: subject.globs,
    evidence: evidenceFor(baseName(rule.path), signs, reach),
    isSure,
  };
}

function sectionConcerns(rule: StandingRule, sections: Section[], tree: FileTree): Concern[] {
  const { text, blocks } = rule.document;
  return sections.flatMap(({ title, range, children }): Concern[] => {
    const place = placeOf(rule, range);
    if (place.tokens < LEAST_TOKENS || TASK_HEADING.test(title)) return [];
    const body = blocks.filter((block) => contains(range, block.range)).slice(1);
    const reach = GENERAL_HEADING.test(title) ? undefined : reachNamedBy([title], tree);
    const signs = reach ? signsOf(reach, body, text, tree) : 0;
    if (!reach || signs < 2 || isMostlyCommands(body)) return sectionConcerns(rule, children, tree);
    return [
      { ...place, globs: reach.subject.globs, evidence: evidenceFor(title, signs, reach), isSure: false },
    ];
  });
}

/** How to run the tests is needed after a change to any file. */
function isMostlyCommands(blocks: Block[]): boolean {
  const sizeOf = (some: Block[]): number => some.reduce((sum, { text }) => sum + text.length, 0);
  const commands = blocks.filter(({ language = '' }) =>
    /^(?:(?:ba|z)?sh|shell|console|powershell|cmd)$/.test(language),
  );
  return sizeOf(commands) > sizeOf(blocks) / 3;
}

/** The author's own globs are never replaced by ours, and their "alwaysApply" gives way only to both kinds of evidence. */
function wholeConcern(rule: StandingRule, tree: FileTree): Concern | undefined {
  const { text } = rule.document;
  const [declared, named] = [declaredConcern(rule, tree), namedConcern(rule, tree)];
  if (declared && headerValue(text, 'alwaysApply') === 'true')
    return { ...declared, isSure: declared.isSure && !!named?.isSure };
  const hasGlobs = SCOPE_KEYS.flatMap((key) => headerList(text, key)).some((glob) => !ANY_FILE.test(glob));
  return declared ?? (named && { ...named, isSure: named.isSure && !hasGlobs });
}

export function concernsOf(rule: StandingRule, tree: FileTree): Concern[] {
  const { text, sections, blocks } = rule.document;
  if (TASK_HEADING.test(baseName(rule.path))) return [];
  const mayBeWhole = !isOurRule(text) && !leadsToBank(text);
  const whole = mayBeWhole ? wholeConcern(rule, tree) : undefined;
  if (whole && (whole.isSure || (whole.tokens >= LEAST_TOKENS && !isMostlyCommands(blocks)))) return [whole];
  // A page's title names the project, whatever words it has.
  const [only, ...others] = sections;
  return sectionConcerns(rule, others.length === 0 && only?.level === 1 ? only.children : sections, tree);
}
