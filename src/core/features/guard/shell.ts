import { wordSet } from '../../text/grouping';
import { dangersOf, operandsOf, treesDeletedBy } from './dangers';
import { invocationsOf, type Invocation } from './invocations';
import { inProject, placeNamed, type Surroundings } from './surroundings';
import type { Verdict, Write } from './verdict';

const READERS = wordSet('cat head tail less more bat sed get-content type');
const MOVERS = wordSet('cd pushd set-location');

export interface ShellEffects {
  dangers: Verdict[];
  writes: Write[];
  /** Project paths. */
  reads: string[];
}

/** With the paths as they were written. */
function writesOf(call: Invocation): Write[] {
  const { name, args, outputs, input } = call;
  const added = [input, ...(['echo', 'printf'].includes(name) ? args : [])].join('\n');
  const operands = operandsOf(args);
  const isInPlace =
    ['sed', 'perl'].includes(name) && args.some((arg) => /^-[a-zE]{0,3}i|^--in-place/.test(arg));
  const teed =
    name === 'tee'
      ? operands.map((path) => ({ path, appends: args.includes('-a') || args.includes('--append') }))
      : [];
  return [
    ...[...outputs, ...teed].map(({ path, appends }) => ({ path, added, destroys: !appends })),
    ...(isInPlace ? operands.filter(Boolean).slice(1) : []).map((path) => ({ path })),
    ...(name === 'rm' ? operands : treesDeletedBy(call)).map((path) => ({
      path: path.replace(/\/\*$/, ''),
      destroys: true,
      deletes: true,
    })),
  ];
}

/** It follows `cd`, since `rm -rf *` means something else in each folder. */
export function effectsOf(script: string, start: Surroundings, isPowerShell = false): ShellEffects {
  const effects: ShellEffects = { dangers: [], writes: [], reads: [] };
  let around = start;
  for (const call of invocationsOf(script, isPowerShell)) {
    effects.dangers.push(...dangersOf(call, around));
    for (const write of writesOf(call)) {
      const path = inProject(write.path, around);
      if (path) effects.writes.push({ ...write, path, byShell: true });
    }
    if (READERS.has(call.name))
      effects.reads.push(...operandsOf(call.args).flatMap((word) => inProject(word, around) ?? []));
    if (MOVERS.has(call.name))
      around = {
        ...around,
        folder: call.args.includes('-') ? undefined : placeNamed(operandsOf(call.args)[0] ?? '~', around),
      };
  }
  return effects;
}
