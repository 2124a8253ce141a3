import { message, type Message } from '../../base/message';
import type { FormerManifest } from '../../project/formerManifests';
import { shortId } from '../../project/history';

export function removedFromManifest(name: string, { manifest, changedBy }: FormerManifest): Message {
  return changedBy
    ? message(
        '{0} was removed from {1} in {2} ({3}).',
        name,
        manifest.path,
        shortId(changedBy),
        changedBy.date,
      )
    : message('{0} was removed from {1} (not committed yet).', name, manifest.path);
}
