// Which steps of the walkthrough are done. It goes by the notes themselves, so it is the same whoever did the work.
import { hasPages } from '../../core/agents/pages/pages';
import { agentStatuses } from '../../core/agents/status';
import { loadsBank } from '../../core/setup/agentOverviews';
import { isFirstVerdict } from '../../core/setup/init/firstVerdicts';
import type { FolderState, WindowState } from './state';

/** The ids of the steps in package.json. */
export type Step = 'initialize' | 'agents' | 'verify' | 'fix';

const hasProblems = ({ findings }: FolderState): boolean =>
  findings.some(({ severity }) => severity !== 'info');

/** Initialize's own verdicts, on what it took from the manifests, do not count. */
const isVerified = ({ assessments }: FolderState): boolean =>
  assessments.some(({ entry }) => entry && !isFirstVerdict(entry));

async function isLoaded({ facts, banks: [bank], findings }: FolderState): Promise<boolean> {
  if (!facts || !bank || findings.some(({ rule }) => rule === 'not-loaded')) return false;
  return (await agentStatuses(facts, bank)).some(loadsBank);
}

export class Walkthrough {
  private readonly done = new Set<Step>();
  /** The roots in which there has been something to fix. */
  private readonly troubled = new Set<string>();

  /** The steps that this state completes. Each is given once. */
  async advance({ folders }: WindowState): Promise<Step[]> {
    const reached = new Set<Step>();
    const checked = folders.filter(hasPages);
    for (const folder of checked) {
      if (folder.banks.length > 0) reached.add('initialize');
      if (isVerified(folder)) reached.add('verify');
      if (hasProblems(folder)) this.troubled.add(folder.root);
      // Notes that nobody has looked into have no problems either.
      else if (this.troubled.has(folder.root) || isVerified(folder)) reached.add('fix');
    }
    for (const folder of this.done.has('agents') ? [] : checked)
      if (await isLoaded(folder)) reached.add('agents');
    const news = [...reached].filter((step) => !this.done.has(step));
    for (const step of news) this.done.add(step);
    return news;
  }
}
