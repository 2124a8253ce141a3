import type { OpenLoss, Watch } from '../base/ports';
import { damageOf } from './damage';
import type { Judge, Sighting } from './judge';

/** How many further copies one open loss keeps from pruning. */
const LATER_COPIES = 20;

/** A change that the user or one of our plans made, and that is therefore no loss. */
export interface Choice {
  /** The version that was chosen, where that may not be on disk yet. */
  version?: string;
  /** It also closes an open loss. */
  settles?: boolean;
}

/** What is known of a file whoever changed it: its last copy, and since when it is so. */
export function plainWatch({ now, watch }: Sighting, committed: string | undefined, choice?: Choice): Watch {
  const latest = now?.id ?? null;
  const isUnchanged = latest === watch?.latest && !watch.isTooLarge;
  const time = isUnchanged ? watch.time : new Date().toISOString();
  const last = isUnchanged ? watch.gone : { copy: watch?.latest ?? undefined, committed: watch?.committed };
  const gone = now || !last ? undefined : { ...last, ...(choice && { isChosen: true }) };
  return { latest, time, committed, gone };
}

/** A file that loses text again while its loss is open would have that text in no pinned copy. */
async function withLaterCopy(
  judge: Judge,
  { path, now, watch }: Sighting,
  loss: OpenLoss,
): Promise<OpenLoss> {
  if (loss !== watch?.loss || !watch.latest || watch.latest === now?.id) return loss;
  const before = await judge.textOf(path, watch.latest);
  if (before === undefined || !damageOf({ path, before, after: now?.text })) return loss;
  return { ...loss, later: [...(loss.later ?? []), watch.latest].slice(-LATER_COPIES) };
}

export async function nextWatch(
  judge: Judge,
  sighting: Sighting,
  committed: string | undefined,
  choice: Choice | undefined,
): Promise<Watch> {
  const { now, watch } = sighting;
  const next = plainWatch(sighting, committed, choice);
  const isAsCommitted = await judge.isAsCommitted(sighting);
  if (choice) {
    const loss = watch?.loss && !choice.settles ? await judge.lossOf(sighting) : undefined;
    const accepted = choice.version ?? now?.id;
    return { ...next, chosen: !isAsCommitted, accepted, loss: loss === watch?.loss ? loss : undefined };
  }
  const found = await judge.lossOf(sighting);
  const loss = found && (await withLaterCopy(judge, sighting, found));
  const isUnchanged = next.latest === watch?.latest;
  const isAccepted = next.latest === watch?.accepted;
  // A file that stays as it is while HEAD moves is not to be held against the new HEAD.
  const isChosen = isAccepted || (committed === watch?.committed ? watch?.chosen : isUnchanged);
  const accepted = isUnchanged || isAccepted || isAsCommitted ? watch?.accepted : undefined;
  return { ...next, chosen: Boolean(isChosen) && !isAsCommitted, accepted, loss };
}
