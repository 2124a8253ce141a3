import fs from 'node:fs';
import path from 'node:path';
import type { Message } from '../core/base/message';
import { textIn } from '../core/base/textIn';
import { faultOf, planIgnoringAnswer } from '../core/upkeep/verify/answerFile';
import { ANSWER_FILE } from '../core/verdicts/places';
import type { Recording } from '../core/verdicts/recording/recording';
import { nodeFiles } from '../node/files/files';
import { carryOut } from './carryOut';
import { projectOf, type FrontEnd } from './frontEnd';
import { recordVerdicts } from './verify';

export async function keepAnswerOutOfGit(front: FrontEnd): Promise<void> {
  const plan = await planIgnoringAnswer(projectOf(front));
  if (plan.changes.length > 0) await carryOut(front, plan);
}

/** Records the saved answer and removes it. One that cannot be read stays as it is. Undefined when there is none. */
export async function takeAnswer(front: FrontEnd): Promise<{ fault: Message } | Recording | undefined> {
  const files = nodeFiles(front.root);
  const content = await files.read(ANSWER_FILE);
  if (content.kind === 'missing') return undefined;
  await keepAnswerOutOfGit(front);
  if (content.kind === 'unreadable') return { fault: content.reason };
  const fault = faultOf(content.text);
  if (fault) return { fault };
  const recording = await recordVerdicts(front, content.text);
  // No plan removes it, since undo would bring it back to be recorded again. The agent may have written the next by now.
  if ((await textIn(files, ANSWER_FILE)) === content.text)
    fs.rmSync(path.join(front.root, ANSWER_FILE), { force: true });
  return recording;
}
