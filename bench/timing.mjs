import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { findProgram } from '../scripts/setup/programs.mjs';

export const GIT = findProgram('git');

/** Empty but for the way to git, and what Windows needs to start a program. */
const ENVIRONMENT = { PATH: path.dirname(GIT), SystemRoot: process.env.SystemRoot };

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** A command is `{ program, args, cwd, input, before }`. Exit 1 only means findings. */
export function runOnce({ program = process.execPath, args, cwd, input, before }) {
  before?.();
  const started = performance.now();
  const result = spawnSync(program, args, { cwd, input, env: ENVIRONMENT, maxBuffer: Infinity });
  const ms = performance.now() - started;
  if (result.status !== 0 && result.status !== 1)
    throw new Error(`${args.join(' ')} failed in ${cwd}: ${result.error ?? result.stderr}`);
  return { ms, stdout: result.stdout.toString(), stderr: result.stderr.toString() };
}

/** The median time of each command. They take turns, so that a busy moment slows all alike. */
export function timeTogether(commands, rounds) {
  const times = Object.keys(commands).map(() => []);
  for (let round = 0; round < rounds; round += 1)
    Object.values(commands).forEach((command, at) => times[at].push(runOnce(command).ms));
  return Object.fromEntries(Object.keys(commands).map((name, at) => [name, median(times[at])]));
}

export const BARE_NODE = { args: ['-e', '0'] };
