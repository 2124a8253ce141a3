import type { Project } from '../../project/project';
import type { Bank } from '../bank';
import { configOf } from '../config';
import { en } from './en';
import { ja } from './ja';
import { zh } from './zh';

/** Japanese comes before Chinese, whose letters it uses too. */
export const LANGUAGES = { en, ja, zh };

export type Language = keyof typeof LANGUAGES;

export const LANGUAGE_NAMES = Object.keys(LANGUAGES) as Language[];

/** The configured language, else the one that most of the bank's headings are in, else English. */
export async function languageFor(project: Project, bank: Bank): Promise<Language> {
  const { language } = await configOf(project);
  if (language) return language;

  const headings = bank.files
    .filter(({ core }) => core)
    .flatMap(({ document }) => document?.blocks ?? [])
    .filter(({ kind }) => kind === 'heading');
  const foreign = headings.filter(({ text }) => languageByScript(text));
  const isTranslated = foreign.length * 2 > headings.length;
  return (isTranslated && languageByScript(foreign.map(({ text }) => text).join())) || 'en';
}

function languageByScript(text: string): Language | undefined {
  return LANGUAGE_NAMES.find((name) => LANGUAGES[name].script?.test(text));
}
