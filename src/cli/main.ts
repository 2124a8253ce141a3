/** Runs `mb` with these arguments, and leaves its exit code in `process.exitCode`. */
export async function run(args: string[]): Promise<void> {
  const [name, ...rest] = args;
  // An agent takes exit code 2 as "block", so hooks bypass the argument parser.
  if (name === 'hook') return (await import('../hooks/main')).runHook(...rest);
  // The commonest call has nothing to parse.
  if (name === 'check' && rest.length === 0) return (await import('./cachedCheck')).plainCheck();
  // A check can often answer from its cache, sooner than the other commands would load.
  if (name === 'check') return (await import('./program')).runProgram([await import('./check')], args);
  const onlyLists = rest.length === 0 && [undefined, 'help', '--help', '-h'].includes(name);
  const commands = onlyLists ? [] : (await import('./commands')).COMMANDS;
  const help = await (await import('./help')).helpFor(args);
  await (await import('./program')).runProgram([...commands, help], args);
}
