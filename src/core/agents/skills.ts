import handoff from '../../../templates/skills/handoff.md';
import initialize from '../../../templates/skills/initialize.md';
import reader from '../../../templates/skills/memory-reader.md';
import phrases from '../../../templates/skills/phrases.json';
import refresh from '../../../templates/skills/refresh.md';
import status from '../../../templates/skills/status.md';
import update from '../../../templates/skills/update.md';
import verify from '../../../templates/skills/verify.md';
import { message, UserError } from '../base/message';
import type { Files } from '../base/ports';
import { fillTemplate } from '../base/template';
import { textIn } from '../base/textIn';
import type { Draft } from '../changes/draft';
import { ownershipOf, putGeneratedFile, removeGeneratedFile } from '../changes/generatedFile';
import type { Agent } from './agent';
import { headerValue } from './ruleHeader';

/** Cline's CLI shows the model only a skill's name, so each name says what it does. */
const SKILLS = Object.entries({ initialize, update, verify, status, handoff, refresh }).map(
  ([name, template]) => ({
    name: `memory-bank-${name}`,
    template,
  }),
);

export const skillPath = (folder: string, name: string): string => `${folder}/${name}/SKILL.md`;

const isOurs = async (files: Files, path: string): Promise<boolean> =>
  ownershipOf((await textIn(files, path)) ?? '') !== 'foreign';

export async function hasOurSkill(files: Files, folder: string, names: string[]): Promise<boolean> {
  return (await Promise.all(names.map((name) => isOurs(files, skillPath(folder, name))))).includes(true);
}

export const hasReader = async (files: Files, { reader }: Agent): Promise<boolean> =>
  reader !== undefined && isOurs(files, reader.path);

export const hasSkills = (files: Files, folder: string): Promise<boolean> =>
  hasOurSkill(
    files,
    folder,
    SKILLS.map(({ name }) => name),
  );

/** `folder` is the bank's; without one the text suits every project. */
export function filledSkill(template: string, folder?: string): string {
  return fillTemplate(template, {
    bank: folder === undefined ? phrases.anyBank : `\`${folder || '.'}/\``,
    tool: phrases.tool,
  });
}

export async function filledFolders(files: Files, agents: Agent[]): Promise<string[]> {
  const folders = [...new Set(agents.flatMap(({ skillFolders }) => skillFolders))];
  const filled = await Promise.all(folders.map((folder) => hasSkills(files, folder)));
  return folders.filter((_folder, at) => filled[at]);
}

/** The fewest folders in which every agent finds the skills: those that have them, then for the choosiest first. */
export async function skillFoldersFor(
  files: Files,
  agents: Agent[],
  isFilled = hasSkills,
): Promise<string[]> {
  const folders = new Set<string>();
  for (const folder of agents.flatMap(({ skillFolders }) => skillFolders))
    if (await isFilled(files, folder)) folders.add(folder);
  for (const { skillFolders } of agents.toSorted((a, b) => a.skillFolders.length - b.skillFolders.length))
    if (skillFolders[0] && !skillFolders.some((folder) => folders.has(folder))) folders.add(skillFolders[0]);
  return [...folders];
}

export async function putSkills(draft: Draft, skills: string, folder?: string): Promise<void> {
  for (const { name, template } of SKILLS)
    await putGeneratedFile(draft, { path: skillPath(skills, name), text: filledSkill(template, folder) });
}

async function putReader(
  draft: Draft,
  { path, header }: Required<Agent>['reader'],
  folder?: string,
  model?: string,
): Promise<void> {
  const chosen = model ?? headerValue((await textIn(draft, path)) ?? '', 'model')?.replaceAll('"', '');
  const modelLine =
    chosen && chosen !== 'inherit' ? [`model: ${/^\w[\w./-]*$/.test(chosen) ? chosen : `"${chosen}"`}`] : [];
  const lines = [
    '---',
    ...header,
    `description: ${phrases.reader}`,
    ...modelLine,
    '---',
    '',
    filledSkill(reader, folder),
  ];
  await putGeneratedFile(draft, { path, text: lines.join('\n') });
}

/** Brings the skills and subagents that are there up to date. */
export async function refreshSkills(draft: Draft, agents: Agent[], folder?: string): Promise<void> {
  for (const skills of await filledFolders(draft, agents)) await putSkills(draft, skills, folder);
  for (const place of agents.flatMap((agent) => agent.reader ?? []))
    if (await isOurs(draft, place.path)) await putReader(draft, place, folder);
}

/** `inherit` as the model takes a set one back. */
export async function planSkills(
  draft: Draft,
  agents: Agent[],
  { folder, model }: { folder?: string; model?: string },
): Promise<void> {
  if (model !== undefined && !/^[\w@][\w@.:/[\]() +-]{0,199}$/.test(model))
    throw new UserError(message('"{0}" is not the id of a model.', model));
  for (const skills of await skillFoldersFor(draft, agents)) await putSkills(draft, skills, folder);
  for (const place of agents.flatMap((agent) => agent.reader ?? []))
    await putReader(draft, place, folder, model);
  if (model !== undefined && !agents.some((agent) => agent.reader))
    draft.note(message('None of these agents has a subagent, so the model is not used.'));
}

/** A folder that is the first choice of a `staying` agent is kept. */
export async function planSkillRemoval(draft: Draft, chosen: Agent[], staying: Agent[] = []): Promise<void> {
  for (const folder of await filledFolders(draft, chosen)) {
    if (staying.some(({ skillFolders }) => skillFolders[0] === folder)) continue;
    for (const { name } of SKILLS) await removeGeneratedFile(draft, skillPath(folder, name));
  }
  for (const { path } of chosen.flatMap((agent) => agent.reader ?? []))
    await removeGeneratedFile(draft, path);
}
