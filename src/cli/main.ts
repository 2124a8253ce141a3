/** Runs `mb` with these arguments, and leaves its exit code in `process.exitCode`. */
export async function run(args: string[]): Promise<void> {
  const [name, ...rest] = args;
  // An agent takes exit code 2 as "block", so hooks bypass the argument parser.
  if (name === 'hook') return (await import('../hooks/main')).runHook(...rest);
  // The commonest call has nothing to parse.
  if (name === 'check' && rest.length === 0) return (await import('./cachedCheck')).plainCheck();
  // A check can often answer from its cache, sooner than the other commands would load.
  const commands = name === 'check' ? [await import('./check')] : (await import('./commands')).COMMANDS;
  await (await import('./program')).runProgram(commands, args);
}
