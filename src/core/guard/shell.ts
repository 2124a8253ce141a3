import { wordSet } from '../base/grouping';
import { dangersOf, operandsOf, treesDeletedBy } from './dangers';
import { invocationsOf, type Invocation, type Subshell } from './invocations';
import type { Ruling, Write } from './ruling';
import { inProject, placeNamed, type Surroundings } from './surroundings';
import { sweepsOf, type Sweep } from './sweeps';

const READERS = wordSet('cat head tail less more bat sed get-content type');
const MOVERS = wordSet('cd chdir sl set-location pushd push-location popd pop-location');

export interface ShellEffects {
  dangers: Ruling[];
  writes: Write[];
  sweeps: Sweep[];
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

/** The folders that a shell has been in, the present one last. */
type Trail = (string | undefined)[];

function trailAfter({ name, args }: Invocation, trail: Trail, around: Surroundings): Trail {
  if (name.startsWith('pop')) return trail.slice(0, -1);
  if (args.includes('-')) return [...trail, trail.at(-2)];
  return [...trail, placeNamed(operandsOf(args).findLast((word) => word !== '/d') ?? '~', around)];
}

/** It follows `cd`, since `rm -rf *` means something else in each folder. */
export function effectsOf(script: string, start: Surroundings, isPowerShell = false): ShellEffects {
  const effects: ShellEffects = { dangers: [], writes: [], sweeps: [], reads: [] };
  const trails = new Map<Subshell | undefined, Trail>();
  const trailIn = (shell?: Subshell): Trail =>
    trails.get(shell) ?? (shell ? trailIn(shell.outer) : [start.folder]);
  for (const call of invocationsOf(script, isPowerShell)) {
    const trail = trailIn(call.subshell);
    const around = { ...start, folder: trail.at(-1) };
    effects.sweeps.push(...sweepsOf(call, around));
    effects.dangers.push(...dangersOf(call, around));
    for (const write of writesOf(call)) {
      const path = inProject(write.path, around);
      if (path) effects.writes.push({ ...write, path, byShell: true });
    }
    if (READERS.has(call.name))
      effects.reads.push(...operandsOf(call.args).flatMap((word) => inProject(word, around) ?? []));
    if (MOVERS.has(call.name)) trails.set(call.subshell, trailAfter(call, trail, around));
  }
  return effects;
}
