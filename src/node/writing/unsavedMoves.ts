import { message, refusal } from '../../core/base/message';
import { hasLetter } from '../../core/base/names';
import { decodeText } from '../files/encoding';
import type { Step } from './steps';

function linesOnlyIn(bytes: Buffer | undefined, other: Buffer | undefined): string[] {
  const linesOf = (each?: Buffer): string[] =>
    ((each && decodeText(each)) ?? '').split(/\r\n?|\n/).map((line) => line.trim());
  const known = new Set(linesOf(other));
  return linesOf(bytes).filter((line) => hasLetter(line) && !known.has(line));
}

/** A plan names the sources of its moves, but a model's draft moves lines without saying so. */
function takesFromOthers(step: Step, steps: Step[]): boolean {
  if (step.sources?.some(({ real }) => real !== step.target.real)) return true;
  const gained = new Set(linesOnlyIn(step.after, step.target.bytes));
  return steps.some(({ target, after }) => linesOnlyIn(target.bytes, after).some((line) => gained.has(line)));
}

/** Text that left its file for an unsaved buffer would be in neither once that is discarded. */
export function refuseMovesIntoBuffers(steps: Step[]): void {
  const step = steps.find((each) => each.target.unsaved && takesFromOthers(each, steps));
  if (step) throw refusal(message('{0} has unsaved changes. Save or close it first.', step.target.path));
}
