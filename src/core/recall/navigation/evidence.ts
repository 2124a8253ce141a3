import { message, type Message } from '../../base/message';
import { isInside } from '../../base/paths';
import type { Range } from '../../base/range';
import { declarationsOf } from '../../check/rules/dependencies/declarations';
import { describeRemoval } from '../../check/rules/paths/explain';
import type {
  Claim,
  CommandMention,
  DependencyMention,
  Mention,
  Stance,
  SymbolMention,
} from '../../claims/claim';
import {
  isSurelyPath,
  locatePaths,
  mentionsOf,
  namesAt,
  type Destination,
  type Located,
  type OpenPage,
} from '../../claims/place';
import { maskedName, shortened } from '../../markdown/masking';
import { shortId } from '../../project/history';
import type { Project } from '../../project/project';
import { removalOf } from '../../project/removals';
import { placeOfSymbol } from '../../project/sourceSearch';

const MOST_FACTS = 5;

export interface Fact {
  text: Message;
  /** Where it can be seen. */
  at?: Destination;
}

export interface Evidence {
  range: Range;
  facts: Fact[];
}

const NOT_CHECKED: Record<Exclude<Stance, 'current'>, Message> = {
  past: message('This reads as history, so it is not held against the project.'),
  planned: message('This reads as a plan, so it is not held against the project.'),
  example: message('This reads as an example, so it is not held against the project.'),
};

const brief = (text: string): string => shortened(maskedName(text), 120);

async function pathFacts(project: Project, { claim, verdict, isAmbiguous }: Located): Promise<Fact[]> {
  const [tree, history] = await Promise.all([project.tree(), project.history()]);
  const existing = (path: string): Fact => ({
    text: message('{0} exists.', path),
    at: { path, isFolder: !tree.hasFile(path) },
  });
  switch (verdict.kind) {
    case 'unknown':
      return [];
    case 'exists': {
      if (isAmbiguous) return tree.endingIn(claim.path.replace(/^[.@#]+\//, '')).map(existing);
      const last = history?.commits.find(({ changes }) =>
        changes.some(({ path }) => isInside(verdict.path, path)),
      );
      const changed =
        last && message('Last changed in {0} ({1}): {2}', shortId(last), last.date, brief(last.subject));
      return [existing(verdict.path), ...(changed ? [{ text: changed }] : [])];
    }
    case 'gone': {
      const removal = await removalOf(project, verdict.paths[0] ?? claim.path);
      const { commit, successor } = removal;
      const at =
        successor === undefined ? undefined : { path: successor, isFolder: !tree.hasFile(successor) };
      if (!commit) return [{ text: describeRemoval(removal), at }];
      // The warning above it in the hover has the plain facts.
      const when = [shortId(commit), commit.date, brief(commit.subject)];
      if (!at) return [{ text: message('Deleted in {0} ({1}): {2}', ...when) }];
      return [
        { text: message('Moved in {0} ({1}): {2}', ...when) },
        { text: message('It is now {0}.', at.path), at },
      ];
    }
    default:
      return [
        { text: message('{0} is not in the project.', claim.path) },
        ...('actual' in verdict ? [existing(verdict.actual)] : []),
      ];
  }
}

/** The first line of a manifest that holds the name. */
async function placeIn(project: Project, path: string, name: string): Promise<Destination> {
  const content = await project.workspace.files.read(path);
  const rows = content.kind === 'text' ? content.text.split(/\r\n?|\n/) : [];
  const exact = rows.findIndex((row) => row.includes(`"${name}":`) || row.trimStart().startsWith(name));
  return { path, line: 1 + Math.max(0, exact >= 0 ? exact : rows.findIndex((row) => row.includes(name))) };
}

async function commandFacts(project: Project, { runner, script }: CommandMention): Promise<Fact[]> {
  const found = (await project.manifests()).flatMap(({ path, scripts }) =>
    scripts
      .filter((each) => each.name === script && each.runner === runner)
      .map(({ body }) => ({ path, body })),
  );
  return Promise.all(
    found.slice(0, MOST_FACTS).map(async ({ path, body }) => ({
      text: body
        ? message('{0} defines "{1}" as: {2}', path, script, brief(body))
        : message('{0} defines "{1}".', path, script),
      at: await placeIn(project, path, script),
    })),
  );
}

async function dependencyFacts(project: Project, claim: DependencyMention): Promise<Fact[]> {
  const declarations = await declarationsOf(project);
  const versioned = declarations.givingVersion(claim);
  return Promise.all(
    (versioned.length > 0 ? versioned : declarations.bearingOut(claim))
      .slice(0, MOST_FACTS)
      .map(async ({ manifest, dependency }) => ({
        text: message(
          '{0} has {1}.',
          manifest.path,
          brief(`${dependency.name} ${dependency.version?.text ?? ''}`),
        ),
        at: await placeIn(project, manifest.path, dependency.name),
      })),
  );
}

async function symbolFacts(project: Project, { name }: SymbolMention): Promise<Fact[]> {
  const at = await placeOfSymbol(project, name);
  if (!at) return [];
  const text = at.isDefinition
    ? message('{0} is defined in {1}, line {2}.', name, at.path, at.line)
    : message('{0} is used in {1}, line {2}.', name, at.path, at.line);
  return [{ text, at }];
}

/** What the project shows about the claim at an offset of the page. */
export async function evidenceAt(
  project: Project,
  page: OpenPage,
  offset: number,
): Promise<Evidence | undefined> {
  const { commands } = mentionsOf(page);
  const { dependencies, symbols } = namesAt(page, offset);
  const paths = (await locatePaths(project, page, await project.tree())).filter(isSurelyPath);
  const candidates: [Claim<Mention>, Range, () => Promise<Fact[]>][] = [];
  for (const located of paths)
    candidates.push([located.claim, located.claim.range, () => pathFacts(project, located)]);
  for (const claim of commands) candidates.push([claim, claim.range, () => commandFacts(project, claim)]);
  for (const claim of dependencies)
    for (const range of [claim.range, claim.version?.range ?? claim.range])
      candidates.push([claim, range, () => dependencyFacts(project, claim)]);
  for (const claim of symbols) candidates.push([claim, claim.range, () => symbolFacts(project, claim)]);

  for (const [{ stance }, range, gather] of candidates.filter(
    ([, { start, end }]) => start <= offset && offset <= end,
  )) {
    const facts = (await gather()).slice(0, MOST_FACTS);
    const reading = page.role === 'record' ? 'past' : stance;
    if (facts.length > 0)
      return { range, facts: reading === 'current' ? facts : [...facts, { text: NOT_CHECKED[reading] }] };
  }
  return undefined;
}
