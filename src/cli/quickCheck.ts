// The everyday forms of `mb check` start as fast as they can. All others go to the full program.
import { parseArgs } from 'node:util';
import { useCompiledCode } from '../node/compiledCode';
import { expectShortRun } from '../node/shortRun';
import type { Call } from './cachedCheck';

/** Annotations depend on the environment, which the cache does not see. */
const CACHED_FORMATS = ['text', 'json', 'sarif'] as const;

function callOf(args: string[]): Call | undefined {
  if (args.length === 0) return { format: 'text' };
  try {
    const options = { format: { type: 'string', default: 'text' }, strict: { type: 'boolean' } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const format = CACHED_FORMATS.find((each) => each === values.format);
    return format && positionals.length < 2
      ? { dir: positionals[0], format, strict: values.strict }
      : undefined;
  } catch {
    return undefined;
  }
}

export async function quickCheck(args: string[]): Promise<void> {
  const call = callOf(args);
  if (!call) return void (await import('./main'));
  const restoreFlags = expectShortRun();
  const keepCompiledCode = useCompiledCode();
  const job = await (await import('./cachedCheck')).cachedCheck(call);
  restoreFlags();
  keepCompiledCode(job);
}
