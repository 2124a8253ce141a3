import indexedTemplate from '../../../templates/indexed/instructions.md';
import phrases from '../../../templates/instructions.json';
import template from '../../../templates/instructions.md';
import norms from '../../../templates/standards/norms.md';
import type { Role } from '../bank/bank';
import type { Config } from '../bank/config';
import { CORE_ROLES, defaultFileName, JOURNAL_NAMES, ESSENTIAL_ROLES } from '../bank/layouts';
import { fillTemplate } from '../base/template';

/** What the instructions need to know about a bank, which may not exist yet. */
export interface BankOutline {
  dir: string;
  /** Relative to `dir`, in the order of their hierarchy. */
  files: { name: string; role: Role }[];
  journal: string;
  isIndexed?: boolean;
  /** The standards pack is installed. */
  hasStandards?: boolean;
}

export type Modes = Pick<Config, 'reading' | 'writing'>;

const HOLDS: Partial<Record<Role, string>> = phrases.holds;

export function instructionsFor(bank: BankOutline, modes: Modes, replyLanguage?: string): string {
  const folder = bank.dir ? `${bank.dir}/` : '';
  const location = fillTemplate(phrases.location, { folder: folder || './' });
  const text = render(location, { ...bank, dir: folder }, modes);
  return replyLanguage ? `${fillTemplate(phrases.reply, { language: replyLanguage })}\n\n${text}` : text;
}

/** For a rule that applies to every project, and so can name no project's folder. */
export function globalInstructions(modes: Modes = {}): string {
  const files = CORE_ROLES.map((role) => ({ name: defaultFileName(role), role }));
  return render(phrases.anyLocation, { dir: '', files, journal: JOURNAL_NAMES[0] }, modes);
}

function render(
  location: string,
  { dir, files, journal, isIndexed, hasStandards }: BankOutline,
  modes: Modes,
): string {
  const { reading = 'all', writing = 'direct' } = modes;
  const rows = files.map(({ name, role }) => [`- \`${name}\``, HOLDS[role]].filter(Boolean).join(': '));
  const essentials = files
    .filter(({ role }) => ESSENTIAL_ROLES.includes(role))
    .map(({ name }) => `\`${name}\``);
  return fillTemplate((isIndexed ? indexedTemplate : template) + (hasStandards ? `\n${norms}` : ''), {
    location,
    reading: fillTemplate(phrases.reading[reading], { essentials: essentials.join(' and ') }),
    writing: phrases.writing[writing],
    files: rows.join('\n'),
    folder: dir,
    journal: dir + journal,
  });
}
