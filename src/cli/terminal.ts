import { createInterface } from 'node:readline';
import { inert } from './output';

export function hasTerminal(): boolean {
  return process.stdin.isTTY === true && process.stdout.isTTY === true;
}

/** Undefined when Ctrl+C or Ctrl+D closes the prompt. */
export function answerTo(question: string): Promise<string | undefined> {
  const prompt = createInterface({ input: process.stdin, output: process.stdout });
  return new Promise((resolve) => {
    prompt.on('close', () => resolve(undefined));
    prompt.question(inert(question), (answer) => {
      resolve(answer);
      prompt.close();
    });
  });
}

/** False when the user stops instead. */
export async function waitForAgent(): Promise<boolean> {
  return (await answerTo('Press Enter when the agent has finished, or Ctrl+C to stop here. ')) !== undefined;
}
