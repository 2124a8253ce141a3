import { message, type Message } from '../../base/message';
import { shortId, type Commit } from '../../project/history';

/** With neither a commit nor a merge, the change is in the work tree. */
export function removedFrom(
  name: string,
  file: string,
  { changedBy, isByMerge }: { changedBy?: Commit; isByMerge?: boolean },
): Message {
  if (isByMerge) return message('{0} was removed from {1}.', name, file);
  return changedBy
    ? message('{0} was removed from {1} in {2} ({3}).', name, file, shortId(changedBy), changedBy.date)
    : message('{0} was removed from {1} (not committed yet).', name, file);
}
