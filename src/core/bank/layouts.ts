import { wordSet } from '../base/grouping';
import { baseName, folderOf } from '../base/paths';
import type { CoreRole, LayoutName, Role } from './bank';

export const CONFIG_FILE = '.memorybank.json';
export const HANDOFF_FILE = 'handoff.md';

/** Where banks keep what was learnt. A bank that has none of them gets the first. */
export const JOURNAL_NAMES = [
  'journal.md',
  '.clinerules',
  'consolidated_learnings.md',
  'learnings.md',
] as const;

/** In the order of the hierarchy, which is also that of their authority. */
export const CORE_ROLES: CoreRole[] = ['brief', 'product', 'patterns', 'tech', 'active', 'progress'];

export const isCoreRole = (role: Role): role is CoreRole => CORE_ROLES.some((core) => core === role);

/** The other pages come last. */
export const rankOf = (role: Role): number =>
  CORE_ROLES.findIndex((core) => core === role) + 1 || CORE_ROLES.length + 1;

/** What an agent reads first when it leaves the rest until needed. */
export const ESSENTIAL_ROLES: Role[] = ['brief', 'active'];

const NAME_WORDS: Record<CoreRole, string[]> = {
  brief: ['project', 'brief'],
  product: ['product', 'context'],
  patterns: ['system', 'patterns'],
  tech: ['tech', 'context'],
  active: ['active', 'context'],
  progress: ['progress'],
};

/** These names are too common to mean anything outside a folder that is named like a bank. */
const SHORT_NAMES: Record<string, CoreRole> = {
  brief: 'brief',
  product: 'product',
  architecture: 'patterns',
  tech: 'tech',
  context: 'active',
  memory: 'active',
  active: 'active',
  patterns: 'patterns',
};

/** The roles without which a bank of each layout is incomplete. */
export const REQUIRED_ROLES: Record<LayoutName, CoreRole[]> = {
  cline: CORE_ROLES,
  kilo: ['brief', 'product', 'patterns', 'tech', 'active'],
  roo: ['product', 'active', 'progress'],
  pmb: ['brief', 'patterns', 'tech', 'active', 'progress'],
  indexed: ['active'],
  'older-indexed': [],
};

export const INDEX_PAGE = 'MEMORY.md';

/** Where the indexed layout keeps each role, from the bank's folder. Only the index is read before each task. */
export const INDEXED_PAGES: Record<CoreRole, string> = {
  brief: 'details/brief.md',
  product: 'details/product.md',
  patterns: 'details/patterns.md',
  tech: 'details/tech.md',
  active: INDEX_PAGE,
  progress: 'details/progress.md',
};

/** Folders that hold a bank on behalf of the folder above them. */
const CONTAINERS = wordSet('docs doc documentation rules ai agent agents cline notes');

function plainName(fileName: string): string | undefined {
  const [, stem] = /^(?:\d+[-_. ]+)?(.+)\.md$/i.exec(fileName) ?? [];
  return stem?.toLowerCase().replace(/[-_ ]/g, '');
}

/** The role of a file with one of the six usual names, in any spelling. */
export function coreRoleOf(fileName: string): CoreRole | undefined {
  const name = plainName(fileName);
  return CORE_ROLES.find((role) => NAME_WORDS[role].join('') === name);
}

export function shortRoleOf(fileName: string): CoreRole | undefined {
  const name = plainName(fileName) ?? '';
  return Object.hasOwn(SHORT_NAMES, name) ? SHORT_NAMES[name] : undefined;
}

export function defaultFileName(role: CoreRole): string {
  const [first = '', second = ''] = NAME_WORDS[role];
  return `${first}${role === 'brief' ? second : second.charAt(0).toUpperCase() + second.slice(1)}.md`;
}

/** The name for a missing file, spelt like the core files beside it. */
export function fileNameAmong(role: CoreRole, layout: LayoutName, neighbours: string[]): string {
  if (layout === 'indexed') return INDEXED_PAGES[role];
  if (layout === 'kilo') return `${Object.keys(SHORT_NAMES).find((name) => SHORT_NAMES[name] === role)}.md`;
  const separator = neighbours.map((name) => /[a-z]([-_])[a-z]/i.exec(name)?.[1]).find(Boolean);
  return separator ? `${NAME_WORDS[role].join(separator)}.md` : defaultFileName(role);
}

export function isBankFolderName(name: string): boolean {
  return /memory[-_ ]?bank|^cline[-_]docs$/i.test(name);
}

export function holdsBank(folderName: string, fileNames: string[]): boolean {
  const usual = new Set(fileNames.map(coreRoleOf).filter(Boolean)).size;
  if (!isBankFolderName(folderName)) return usual >= 2;
  return usual >= 1 || fileNames.some(shortRoleOf) || fileNames.includes('_index.md');
}

export function layoutOf(fileNames: string[], hasAuthority: boolean): LayoutName {
  const roles = fileNames.map(coreRoleOf).filter(Boolean);
  const names = fileNames.map(plainName);
  if (roles.every((role) => role === 'progress')) {
    if (names.includes('memory')) return 'indexed';
    if (fileNames.includes('_index.md') || names.includes('active')) return 'older-indexed';
    if (fileNames.some(shortRoleOf)) return 'kilo';
  }
  if (names.includes('decisionlog') && !roles.includes('tech')) return 'roo';
  return hasAuthority && !roles.includes('product') ? 'pmb' : 'cline';
}

/** The package or project that a bank in `dir` describes. */
export function bankHome(dir: string): string {
  let home = folderOf(dir);
  while (baseName(home).startsWith('.') || CONTAINERS.has(baseName(home).toLowerCase()))
    home = folderOf(home);
  return home;
}
