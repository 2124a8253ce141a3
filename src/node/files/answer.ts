import { message, UserError } from '../../core/base/message';
import { LARGEST_ANSWER, tooLargeAnswer } from '../../core/verdicts/recording/answer';
import { decodeText } from './encoding';

/** An agent's answer, from a file or a pipe. It stops reading at the limit. */
export async function answerIn(stream: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    if ((size += chunk.length) > LARGEST_ANSWER) throw tooLargeAnswer();
    chunks.push(chunk);
  }
  const text = decodeText(Buffer.concat(chunks));
  if (text === undefined) throw new UserError(message('The answer is not UTF-8 text. Nothing was recorded.'));
  return text;
}
