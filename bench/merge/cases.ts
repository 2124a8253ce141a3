// Three versions of a bank page, from a repository's history.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { diffArrays } from 'diff';

export interface Case {
  /** An `overlapping` pair's later commit changes lines that the earlier one wrote. */
  source: 'merge' | 'pair' | 'overlapping';
  name: string;
  path: string;
  base: string;
  ours: string;
  theirs: string;
  /** What the authors committed. */
  committed: string;
}

const PAGES = ['*memory-bank/*.md', '*memory_bank/*.md', '*memorybank/*.md', '*cline_docs/*.md'].map(
  (pattern) => `:(icase)${pattern}`,
);
const NONE = /^0+$/;
/** So that no one long history outweighs the others. */
const PAIRS_A_REPOSITORY = 40;

const git = (folder: string, args: string[], input?: string): Buffer =>
  execFileSync('git', ['-C', folder, '-c', 'core.quotePath=false', ...args], {
    input,
    maxBuffer: 1e9,
    stdio: 'pipe',
    env: { ...process.env, GIT_NO_LAZY_FETCH: '1' },
  });

function textsOf(folder: string, names: string[]): (string | undefined)[] {
  const output = git(folder, ['cat-file', '--batch'], names.map((name) => `${name}\n`).join(''));
  let at = 0;
  return names.map(() => {
    const start = output.indexOf(10, at) + 1;
    const size = / blob (\d+)\n$/.exec(output.toString('utf8', at, start))?.[1];
    at = size ? start + Number(size) + 1 : start;
    return size && output.toString('utf8', start, at - 1);
  });
}

function changesIn(folder: string, options: string[]) {
  const args = ['log', '--all', '--full-history', '--raw', '--no-abbrev', '--no-renames', '--format=>%H %P'];
  return git(folder, [...args, ...options, '--', ...PAGES])
    .toString()
    .split(/^>/m)
    .flatMap((entry) => {
      const [commit = '', ...parents] = entry.split('\n', 1)[0]!.split(' ');
      return [...entry.matchAll(/^:\d+ \d+ (\w+) (\w+) \w\t(.*)$/gm)].map(([, from, to, file]) => ({
        commit,
        parents,
        from: from!,
        to: to!,
        path: file!,
      }));
    });
}

function* realMerges(folder: string): Generator<Omit<Case, 'name'> & { commit: string }> {
  const changes = changesIn(folder, ['--merges', '-m']).filter(({ parents }) => parents.length === 2);
  for (const [commit, parents] of new Map(changes.map((change) => [change.commit, change.parents]))) {
    const fork = spawnSync('git', ['-C', folder, 'merge-base', ...parents])
      .stdout.toString()
      .trim();
    if (!fork || parents.includes(fork)) continue;
    const paths = [...new Set(changes.filter((each) => each.commit === commit).map((each) => each.path))];
    const texts = textsOf(
      folder,
      paths.flatMap((file) => [fork, ...parents, commit].map((id) => `${id}:${file}`)),
    );
    for (const [at, file] of paths.entries()) {
      const [base = '', ours, theirs, committed = ''] = texts.slice(at * 4, at * 4 + 4);
      if (ours && theirs && new Set([base, ours, theirs]).size === 3)
        yield { source: 'merge', commit, path: file, base, ours, theirs, committed };
    }
  }
}

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** The last text as it would be had its author not seen the middle one: the first, with only the second edit. */
function withoutFirstEdit(first: string, middle: string, last: string): { text: string; overlaps: boolean } {
  const lines = linesOf(middle).map((text) => ({ text, isNew: false, isGone: false }));
  const replaced = new Map<number, string[]>();
  const added = new Map<number, string[]>();
  const walk = (other: string, mark: 'isNew' | 'isGone', others: Map<number, string[]>): void => {
    let at = 0;
    for (const part of diffArrays(linesOf(middle), linesOf(other))) {
      if (part.added) others.set(at, part.value);
      else for (const line of lines.slice(at, (at += part.count))) line[mark] = part.removed;
    }
  };
  walk(first, 'isNew', replaced);
  walk(last, 'isGone', added);
  const result: string[] = [];
  let overlaps = false;
  // Where the second edit rewrote what the first had rewritten, it rewrites the first text's lines.
  let isRewritten = false;
  for (let at = 0; at <= lines.length; at += 1) {
    if (!isRewritten) result.push(...(replaced.get(at) ?? []));
    result.push(...(added.get(at) ?? []));
    const line = lines[at];
    if (!line) break;
    const isWorded = line.text.trim() !== '';
    isRewritten = line.isNew && (isRewritten || (line.isGone && isWorded));
    // Lines put among the first edit's own lines continue them.
    overlaps ||= isRewritten || (added.has(at) && line.isNew && lines[at - 1]?.isNew === true);
    if (!line.isNew && !line.isGone) result.push(line.text);
  }
  const text = result.map((line, at) => (at < result.length - 1 ? line.replace(/(?<!\n)$/, '\n') : line));
  return { text: text.join(''), overlaps };
}

function* neighbours(folder: string, skip: number): Generator<Omit<Case, 'name'> & { commit: string }> {
  const edits = changesIn(folder, ['--no-merges']).filter(
    ({ from, to }) => !NONE.test(from) && !NONE.test(to),
  );
  const byResult = new Map(edits.map((edit) => [edit.to + edit.path, edit]));
  const pairs = [...new Map(edits.map((edit) => [edit.from + edit.to, edit])).values()]
    .flatMap((second) => {
      const first = byResult.get(second.from + second.path);
      return first ? [{ first, second }] : [];
    })
    .sort((a, b) => a.second.to.localeCompare(b.second.to))
    .slice(skip, skip + PAIRS_A_REPOSITORY);
  const texts = textsOf(
    folder,
    pairs.flatMap(({ first, second }) => [first.from, first.to, second.to]),
  );
  for (const [at, { second }] of pairs.entries()) {
    const [base, ours, committed] = texts.slice(at * 3, at * 3 + 3);
    if (!base || !ours || !committed) continue;
    const { text: theirs, overlaps } = withoutFirstEdit(base, ours, committed);
    const { commit, path: file } = second;
    yield { source: overlaps ? 'overlapping' : 'pair', commit, path: file, base, ours, theirs, committed };
  }
}

function gitConflicts(scratch: string, { base, ours, theirs }: Omit<Case, 'name'>): boolean {
  const files = Object.entries({ ours, base, theirs }).map(([name, text]) => {
    fs.writeFileSync(path.join(scratch, name), text);
    return path.join(scratch, name);
  });
  return spawnSync('git', ['merge-file', '-p', ...files], { stdio: 'ignore' }).status !== 0;
}

/** Only those that git leaves in conflict. With `skip`, the next pairs and no merges. */
export function casesIn(folder: string, name: string, scratch: string, skip = 0): Case[] {
  const all = [...(skip > 0 ? [] : realMerges(folder)), ...neighbours(folder, skip)];
  return [...new Map(all.map((each) => [each.base + each.ours + each.theirs, each])).values()]
    .filter((each) => gitConflicts(scratch, each))
    .map(({ commit, ...each }) => ({ ...each, name: `${name} ${commit.slice(0, 8)} ${each.path}` }));
}
