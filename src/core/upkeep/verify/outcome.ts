import texts from '../../../../templates/verify.json';
import { inEnglish, message, type Message } from '../../base/message';
import { fenced } from '../../base/quoting/fencing';
import type { Recording, Refusal } from '../../verdicts/recording/recording';

export function describeRecording({ accepted, refused, local }: Recording): Message {
  const tally = message('Verdicts: {0} recorded, {1} refused.', accepted.length, refused.length);
  return local === 0
    ? tally
    : message('{0} {1} of them stay on this machine, since they rest on private files.', tally, local);
}

/** For the agent, which is to correct them. A reason can repeat the project's words, so they are fenced. */
export const refusalsText = (refused: Refusal[]): string =>
  `${texts.refused}\n\n${fenced(refused.map(({ id, reason }) => `${id}: ${reason}`).join('\n'))}`;

export const recordingText = (recording: Recording): string =>
  [
    [describeRecording(recording), ...recording.plan.notes].map(inEnglish).join(' '),
    ...(recording.refused.length > 0 ? [refusalsText(recording.refused)] : []),
  ].join('\n\n');
