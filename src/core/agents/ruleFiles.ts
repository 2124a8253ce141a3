import { baseName } from '../base/paths';
import type { Files } from '../base/ports';
import type { Project } from '../project/project';
import type { Agent } from './agent';
import { AGENTS } from './agents';
import { filesOfSource, sourcesOf } from './ruleFolders';

/** Every existing rule file of any agent, sorted. A link to another rule file is not listed twice. */
export function ruleFilesOf(project: Project): Promise<string[]> {
  return project.once('rule files', async () => {
    const names = AGENTS.flatMap(({ sources }) =>
      sources.flatMap(({ path, nested }) => (nested ? [path] : [])),
    );
    const nested = (await project.tree()).files.filter((path) => names.includes(baseName(path)));
    return ruleFilesIn(project.listedFiles(), AGENTS, nested);
  });
}

export async function ruleFilesIn(files: Files, agents: Agent[], more: string[] = []): Promise<string[]> {
  const sources = (await Promise.all(agents.map((agent) => sourcesOf(files, agent)))).flat();
  const read = [...sources.filter(({ ignored }) => !ignored), ...more.map((path) => ({ path }))];
  const paths = new Set((await Promise.all(read.map((source) => filesOfSource(files, source)))).flat());
  const byFile = new Map<string, string>();
  for (const path of paths) {
    const real = files.realPath?.(path) ?? path;
    if (real === path || !byFile.has(real)) byFile.set(real, path);
  }
  return [...byFile.values()].sort();
}
