// Several rules ask what the agents find. A check reads its pages anew, so the answers are kept with their set.
import { isBank, type PageSet } from '../bank/bank';
import type { Files } from '../base/ports';
import { rememberingFor } from '../base/remembering';
import type { Project } from '../project/project';
import { readingOnce } from '../project/readingOnce';
import type { Agent } from './agent';
import { rulesFoundBy, type FoundRule } from './loading';

export interface FoundRules {
  files: Files;
  userFiles?: Files;
  /** What it finds from the project's root while it works on the bank's package. */
  by(agent: Agent): Promise<FoundRule[]>;
}

const known = new WeakMap<PageSet, FoundRules>();

export function foundRulesOf(project: Project, pageSet: PageSet): FoundRules {
  const kept = known.get(pageSet);
  if (kept) return kept;
  const files = readingOnce(project.listedFiles());
  const { userFiles } = project.workspace;
  const by = rememberingFor((agent: Agent) =>
    rulesFoundBy(files, agent, { workFolder: isBank(pageSet) ? pageSet.home : '', userFiles }),
  );
  known.set(pageSet, { files, userFiles, by });
  return { files, userFiles, by };
}
