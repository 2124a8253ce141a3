import { AUTHORITIES } from '../../bank/authority';
import { isBank } from '../../bank/bank';
import { message, type Message } from '../../base/message';
import { baseName, folderOf, readingsFrom } from '../../base/paths';
import { holdsSecret } from '../../base/secrets/mask';
import { isOwnPackage } from '../../claims/evidence/manifests';
import { runnerAfter } from '../../claims/reading/commands';
import { maskedName, shortened } from '../../markdown/masking';
import type { Project } from '../../project/project';
import type { OpenPage } from './hover';

export interface Completion {
  label: string;
  kind: 'file' | 'folder' | 'script' | 'tag' | 'key' | 'value';
  /** What goes in, where that is not the label. */
  text?: string;
  detail?: Message | string;
}

/** They replace the text from `start` to the cursor. */
export interface Completions {
  start: number;
  items: Completion[];
}

const DAYS = ['7d', '14d', '30d', '90d', '180d', '365d'];

const KEYS: Record<string, { about: Message; values?: string[] }> = {
  'last-reviewed': { about: message('The day on which this file was last found true') },
  'staleness-threshold': { about: message('The age at which it gets a warning'), values: DAYS },
  'review-cycle': { about: message('The age at which a review is due'), values: ['never', ...DAYS] },
  tags: { about: message('Topics, which weigh most in a search') },
  authority: { about: message('How freely it may be changed'), values: AUTHORITIES },
  retention: {
    about: message('How long its entries are kept'),
    values: ['permanent', 'archive-after-6m', 'archive-after-1y'],
  },
  compaction_generation: { about: message('How many times it has been condensed'), values: ['0'] },
  source_type: {
    about: message('Whether it is an original or made from other text'),
    values: ['canonical', 'compacted', 'derived'],
  },
  confidence: { about: message('How far it can be trusted'), values: ['high', 'medium', 'low'] },
  lineage: { about: message('The files that it was condensed from') },
};

/** Half-typed front matter is no valid YAML, so it is known by its fences alone. */
function headerAround(text: string, offset: number): string | undefined {
  const [header] =
    /^---[ \t]*(?:\r\n?|\n)[^]*?(?<=[\r\n])---[ \t]*(?:[\r\n]|$)/.exec(text.slice(0, 16_384)) ?? [];
  return header && offset > 3 && offset <= header.lastIndexOf('---') - 1 && !/^#+ /m.test(header)
    ? header
    : undefined;
}

function inHeader(
  { pageSet, document }: OpenPage,
  header: string,
  before: string,
  offset: number,
  today: string,
): Completions | undefined {
  if (/^[\w-]*$/.test(before)) {
    const unused = Object.entries(KEYS).filter(([key]) => !new RegExp(`^${key}:`, 'm').test(header));
    return {
      start: offset - before.length,
      items: unused.map(([label, { about }]) => ({ label, kind: 'key', text: `${label}: `, detail: about })),
    };
  }
  const key =
    header
      .slice(0, offset)
      .match(/^[\w-]+(?=:)/gm)
      ?.at(-1) ?? '';
  const typed = /(?<=[\s[,"'])[^\s[,"']*$/.exec(before)?.[0];
  if (typed === undefined || /^\s*\S*$/.test(before)) return undefined;
  const start = offset - typed.length;
  if (key === 'tags') {
    const tags = new Set(
      pageSet.files.flatMap((file) => (file.document === document ? [] : (file.document?.tags ?? []))),
    );
    const used = header.split(/[\s[\],"']+/);
    return {
      start,
      items: [...tags]
        .filter((tag) => (tag === typed || !used.includes(tag)) && !holdsSecret(tag))
        .map((label) => ({ label, kind: 'tag' })),
    };
  }
  const values = key === 'last-reviewed' ? [today] : Object.hasOwn(KEYS, key) ? KEYS[key]?.values : undefined;
  return values && { start, items: values.map((label) => ({ label, kind: 'value' })) };
}

async function scripts(
  project: Project,
  page: OpenPage,
  code: string,
  offset: number,
): Promise<Completions | undefined> {
  const [, first = '', second, typed = ''] = /(?:^|[\s&;|$])(\w+) (?:([\w-]+) )?([\w:.-]*)$/.exec(code) ?? [];
  const runner = runnerAfter(first, second) ?? (second === undefined ? undefined : runnerAfter(second));
  if (!runner) return undefined;
  const manifests = (await project.manifests()).filter((manifest) => isOwnPackage(page, manifest));
  const items = new Map<string, Completion>();
  for (const { name, body, runner: its } of manifests
    .toSorted((a, b) => a.path.length - b.path.length)
    .flatMap((each) => each.scripts))
    if (its === runner && !items.has(name))
      items.set(name, { label: name, kind: 'script', detail: body && shortened(maskedName(body), 80) });
  return { start: offset - typed.length, items: [...items.values()] };
}

async function paths(
  project: Project,
  bases: string[],
  typed: string,
  offset: number,
  isLink = false,
): Promise<Completions | undefined> {
  const tree = await project.tree();
  const cut = typed.lastIndexOf('/') + 1;
  const folder = readingsFrom(bases, typed.slice(0, cut)).find((each) => tree.hasFolder(each));
  if (folder === undefined) return undefined;
  const items = tree.childrenOf(folder).map((path): Completion => {
    const isFile = tree.hasFile(path);
    const label = baseName(path) + (isFile ? '' : '/');
    return {
      label,
      kind: isFile ? 'file' : 'folder',
      text: isLink ? label.replaceAll(' ', '%20') : undefined,
    };
  });
  return { start: offset - typed.length + cut, items };
}

/** What can be typed at an offset. In prose there is nothing until a word starts with a folder of the project. */
export async function completionsAt(
  project: Project,
  page: OpenPage,
  offset: number,
): Promise<Completions | undefined> {
  const { text, blocks } = page.document;
  const before = /[^\r\n]*$/.exec(text.slice(Math.max(0, offset - 500), offset))?.[0] ?? '';
  const header = headerAround(text, offset);
  if (header)
    return isBank(page.pageSet) ? inHeader(page, header, before, offset, project.workspace.today) : undefined;
  if (/^\s*``/.test(before)) return undefined;

  const link = /\]\(([^\s():]*)$/.exec(before)?.[1];
  if (link !== undefined)
    return paths(project, [link.startsWith('/') ? '' : folderOf(page.path)], link, offset, true);
  const pieces = before.split('`');
  const isFenced = blocks.some(
    ({ kind, range }) => kind === 'code' && range.start <= offset && offset <= range.end,
  );
  const isSpan = !isFenced && pieces.length % 2 === 0;
  const code = isSpan ? (pieces.at(-1) ?? '') : before;
  const script = isSpan || isFenced ? await scripts(project, page, code, offset) : undefined;
  const word = /[\p{L}\p{N}_./@()[\]-]*$/u.exec(code)?.[0].replace(/^[([]/, '') ?? '';
  const isPath = /^[^/]+\//.test(word) || (isSpan && word === code && !word.startsWith('/'));
  return script ?? (isPath ? paths(project, [page.home, '', folderOf(page.path)], word, offset) : undefined);
}
