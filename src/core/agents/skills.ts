import handoff from '../../../templates/skills/handoff.md';
import initialize from '../../../templates/skills/initialize.md';
import reader from '../../../templates/skills/memory-reader.md';
import phrases from '../../../templates/skills/phrases.json';
import refresh from '../../../templates/skills/refresh.md';
import status from '../../../templates/skills/status.md';
import update from '../../../templates/skills/update.md';
import { textIn, type Draft } from '../changes/draft';
import { ownershipOf, putGeneratedFile, removeGeneratedFile } from '../changes/generatedFile';
import { message, UserError } from '../message';
import type { Files } from '../ports';
import type { Agent } from './agent';
import { headerValue } from './ruleHeader';
import { fillTemplate } from './template';

/** Cline's CLI shows the model only a skill's name, so each name says what it does. */
const SKILLS = Object.entries({ initialize, update, status, handoff, refresh }).map(([name, template]) => ({
  name: `memory-bank-${name}`,
  template,
}));

const pathOf = (folder: string, name: string): string => `${folder}/${name}/SKILL.md`;

async function hasSkills(files: Files, folder: string): Promise<boolean> {
  const texts = await Promise.all(SKILLS.map(({ name }) => textIn(files, pathOf(folder, name))));
  return texts.some((text) => text !== undefined && ownershipOf(text) !== 'foreign');
}

/** The fewest folders in which every agent finds the skills: those that have them, then for the choosiest first. */
export async function skillFoldersFor(files: Files, agents: Agent[]): Promise<string[]> {
  const folders = new Set<string>();
  for (const folder of agents.flatMap(({ skillFolders }) => skillFolders))
    if (await hasSkills(files, folder)) folders.add(folder);
  for (const { skillFolders } of agents.toSorted((a, b) => a.skillFolders.length - b.skillFolders.length))
    if (skillFolders[0] && !skillFolders.some((folder) => folders.has(folder))) folders.add(skillFolders[0]);
  return [...folders];
}

/** `folder` is the bank's; without one the texts suit every project. `inherit` as the model takes a set one back. */
export async function planSkills(
  draft: Draft,
  agents: Agent[],
  { folder, model }: { folder?: string; model?: string },
): Promise<void> {
  if (model !== undefined && !/^[\w@][\w@.:/[\]() +-]{0,199}$/.test(model))
    throw new UserError(message('"{0}" is not the id of a model.', model));
  const bank = folder === undefined ? phrases.anyBank : `\`${folder || '.'}/\``;
  const filled = (template: string): string => fillTemplate(template, { bank, tool: phrases.tool });
  for (const skills of await skillFoldersFor(draft, agents)) {
    for (const { name, template } of SKILLS)
      await putGeneratedFile(draft, { path: pathOf(skills, name), text: filled(template) });
  }
  for (const { path, header } of agents.flatMap((agent) => agent.reader ?? [])) {
    const chosen = model ?? headerValue((await textIn(draft, path)) ?? '', 'model')?.replaceAll('"', '');
    const modelLine =
      chosen && chosen !== 'inherit'
        ? [`model: ${/^\w[\w./-]*$/.test(chosen) ? chosen : `"${chosen}"`}`]
        : [];
    const text = [
      '---',
      ...header,
      `description: ${phrases.reader}`,
      ...modelLine,
      '---',
      '',
      filled(reader),
    ].join('\n');
    await putGeneratedFile(draft, { path, text });
  }
  if (model !== undefined && !agents.some((agent) => agent.reader))
    draft.note(message('None of these agents has a subagent, so the model is not used.'));
}

/** A folder that one of the `staying` agents needs is kept. True when skills remain anywhere. */
export async function planSkillRemoval(
  draft: Draft,
  chosen: Agent[],
  staying: Agent[],
  all: Agent[],
): Promise<boolean> {
  const filledFolders = async (agents: Agent[]): Promise<string[]> => {
    const folders = [...new Set(agents.flatMap(({ skillFolders }) => skillFolders))];
    const filled = await Promise.all(folders.map((folder) => hasSkills(draft, folder)));
    return folders.filter((_folder, at) => filled[at]);
  };
  for (const folder of await filledFolders(chosen)) {
    const served = await Promise.all(staying.map((agent) => filledFolders([agent])));
    if (served.some((folders) => folders.length === 1 && folders[0] === folder)) continue;
    for (const { name } of SKILLS) await removeGeneratedFile(draft, pathOf(folder, name));
  }
  for (const { path } of chosen.flatMap((agent) => agent.reader ?? []))
    await removeGeneratedFile(draft, path);
  return (await filledFolders(all)).length > 0;
}
