// Nothing else is written until an interrupted plan is undone, so that undo cannot refuse for a file that has changed.
import { message, type Message } from '../../core/base/message';
import { decodeText } from '../files/encoding';

/** A file of the plan, with its bytes before the plan and now. */
export interface Versions {
  path: string;
  before?: Buffer;
  now?: Buffer;
}

/** Without the targets of links, which change as a line moves. */
function linesOf(bytes?: Buffer): Set<string> {
  const text = (bytes && decodeText(bytes)) ?? '';
  return new Set(text.split('\n').flatMap((line) => line.replace(/\]\([^)]*\)/g, ']').trim() || []));
}

/** By path, why undo leaves a file: it has changed since, or it holds lines that one of those no longer has. */
export function filesLeftAsTheyAre(changed: Versions[], others: Versions[]): Map<string, Message> {
  const reasons = new Map<string, Message>();
  const elsewhere = new Set(others.flatMap(({ before }) => [...linesOf(before)]));
  for (const source of changed) {
    reasons.set(source.path, message('{0} has changed since, so it stays as it is.', source.path));
    const present = linesOf(source.now);
    const gone = new Set(
      [...linesOf(source.before)].filter((line) => !present.has(line) && !elsewhere.has(line)),
    );
    for (const { path, now } of others) {
      if ([...linesOf(now)].some((line) => gone.has(line)))
        reasons.set(
          path,
          message('{0} stays as it is, since it holds text that {1} no longer has.', path, source.path),
        );
    }
  }
  return reasons;
}
