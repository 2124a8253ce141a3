import { createInterface } from 'node:readline';
import { inert, say } from './output';

export function hasTerminal(): boolean {
  return process.stdin.isTTY === true && process.stdout.isTTY === true;
}

/** Undefined when Ctrl+C or Ctrl+D closes the prompt. */
export function answerTo(question: string): Promise<string | undefined> {
  const prompt = createInterface({ input: process.stdin, output: process.stdout });
  return new Promise((resolve) => {
    prompt.on('close', () => resolve(undefined));
    prompt.question(inert(question), (answer) => {
      resolve(answer.trim());
      prompt.close();
    });
  });
}

export async function consents(question: string): Promise<boolean> {
  if (!hasTerminal()) {
    say('Nothing was changed. Run again with --yes to apply this.');
    return false;
  }
  const agreed = /^y(es)?$/i.test((await answerTo(`${question} [y/N] `)) ?? '');
  if (!agreed) say('Nothing was changed.');
  return agreed;
}
