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

/** In parts: a pack adds the norms, which must not conflict with a change to the rest on another branch. */
export function instructionsFor(bank: BankOutline, modes: Modes, replyLanguage?: string): string[] {
  const folder = bank.dir ? `${bank.dir}/` : '';
  const location = fillTemplate(phrases.location, { folder: folder || './' });
  const text = render({ location, planning: phrases.planning }, { ...bank, dir: folder }, modes);
  const reply = replyLanguage ? `${fillTemplate(phrases.reply, { language: replyLanguage })}\n\n` : '';
  return bank.hasStandards ? [reply + text, norms] : [reply + text];
}

/** For a rule that applies to every project. It takes nothing from any, and asks for no file that a layout lacks. */
export function globalInstructions(modes: Modes = {}): string {
  const files = CORE_ROLES.map((role) => ({ name: defaultFileName(role), role }));
  const wording = { location: phrases.anyLocation, planning: phrases.anyPlanning };
  return render(wording, { dir: '', files, journal: JOURNAL_NAMES[0] }, modes);
}

/** A formatter may have wrapped the lines. */
const unwrapped = (text: string): string => text.replace(/\s+/g, ' ');

/** The folder that instructions for one project name. */
export function projectFolderIn(instructions: string): string | undefined {
  const [lead = ''] = phrases.location.split('{{');
  return unwrapped(instructions).split(lead)[1]?.split('`')[0];
}

/** The modes that instructions were written with. */
export function modesIn(instructions: string): Modes {
  const says = (phrase: string): boolean =>
    unwrapped(instructions).includes(phrase.split('}}').at(-1) ?? phrase);
  return {
    reading: says(phrases.reading.essentials) ? 'essentials' : 'all',
    writing: says(phrases.writing.ask) ? 'ask' : 'direct',
  };
}

function render(
  wording: { location: string; planning: string },
  { dir, files, journal, isIndexed }: BankOutline,
  modes: Modes,
): string {
  const { reading = 'all', writing = 'direct' } = modes;
  const rows = files.map(({ name, role }) => [`- \`${name}\``, HOLDS[role]].filter(Boolean).join(': '));
  const essentials = files
    .filter(({ role }) => ESSENTIAL_ROLES.includes(role))
    .map(({ name }) => `\`${name}\``);
  return fillTemplate(isIndexed ? indexedTemplate : template, {
    ...wording,
    reading: fillTemplate(phrases.reading[reading], { essentials: essentials.join(' and ') }),
    writing: phrases.writing[writing],
    files: rows.join('\n'),
    folder: dir,
    journal: dir + journal,
  });
}
