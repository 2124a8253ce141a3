// A command that runs a workflow in one project.
import { workspace } from 'vscode';
import { UserError } from '../../core/base/message';
import type { FrontEnd } from '../../workflows/frontEnd';
import type { CheckedProject } from '../state/checkedProject';
import { editorBuffers } from '../state/editorBuffers';
import { about, inform, whileReading, type Sentence } from '../ui/notifications';
import { translate } from '../ui/wording';
import { describeApplied } from './changeText';
import { chooseProject, type Target, type Wanted } from './choices';
import type { Command, Services } from './command';
import { agrees, chooseSteps } from './consent';
import { sendErrand } from './sendErrand';

/** What a workflow shows and tells is gathered, so that one notification can say it all. */
export interface Editor extends FrontEnd {
  services: Services;
  project: CheckedProject;
  /** The sentences gathered so far, or else `otherwise`. */
  news: (otherwise?: string) => Sentence[];
  /** Shows them, if there are any. */
  conclude: (otherwise?: string) => void;
}

/** For writes that mean nothing to the user, such as the ledger's files. */
export const quietly = (editor: Editor): Editor => ({ ...editor, show: () => undefined });

export function job<Argument extends Target = Target>(
  wanted: Wanted,
  run: (editor: Editor, argument: Argument) => Promise<unknown>,
): Command<Argument> {
  return async (services, argument) => {
    const project = await chooseProject(services.projects, argument, wanted);
    const gathered: Sentence[] = [];
    let hasWritten = false;
    const editor: Editor = {
      services,
      project,
      root: project.root,
      buffers: editorBuffers,
      git: workspace.isTrusted,
      ask: (question) => agrees(services.preview, question),
      choose: (...choice) => chooseSteps(services.preview, ...choice),
      show(plan, isWritten) {
        hasWritten ||= isWritten;
        gathered.push(...describeApplied(project, plan));
      },
      tell: (news) => gathered.push(about(project, news)),
      async handOver(errand) {
        await sendErrand(services, { ...errand, project }, gathered);
        return false;
      },
      reading: (doing, work) => whileReading(translate(doing), work),
      writing: (work) => project.write(work),
      news: (otherwise) => (gathered.length === 0 && otherwise ? [otherwise] : [...gathered]),
      conclude(otherwise) {
        if (editor.news(otherwise).length > 0) void inform(editor.news(otherwise));
      },
    };
    try {
      await run(editor, argument);
    } catch (error) {
      // Backing out does not take back what is already written.
      if (hasWritten) editor.conclude();
      throw error instanceof UserError ? new UserError(about(project, error.reason), error.kind) : error;
    }
  };
}
