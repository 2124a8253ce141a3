// The result of the last check, kept for as long as all that it rests on is unchanged. It loads no parser.
import { version } from '../../../package.json';
import type { Workspace } from '../../core/base/ports';
import { repeatsSecret } from '../../core/base/secrets/mask';
import { fileStampOf } from '../files/stamps';
import { cacheFileOf } from '../store/location';
import { nodeWorkspace } from '../workspace';
import { readCacheFile, writeCacheFile } from './cacheFile';
import { stillHolds, type Observations } from './observations';
import { Witness } from './witness';

interface Entry<T> {
  key: string;
  observations: Observations;
  result: T;
}

/** Works the result out through these ports alone, and names the files that git may have searched. */
type Work<T> = (workspace: Workspace) => Promise<{ result: T; searched: string[] }>;

/** `request` tells apart the ways in which a check can be asked for. */
export async function cached<T>(root: string, request: string[], work: Work<T>): Promise<T> {
  const workspace = nodeWorkspace(root);
  const file = cacheFileOf(root);
  const key = JSON.stringify([version, fileStampOf(__filename).id, workspace.today, root, ...request]);
  const known = file ? readCacheFile<Entry<T>>(file) : undefined;
  if (known?.key === key && (await stillHolds(known.observations, workspace))) return known.result;

  const started = performance.now();
  const witness = new Witness(root, workspace);
  const { result, searched } = await work(witness.workspace);
  if (file)
    writeCacheFile(file, (nowMs) => {
      const observations = witness.observations(searched, nowMs - (performance.now() - started));
      const entry = observations && { key, observations, result };
      // Git may have been asked about a word of a page that is a secret.
      return entry && !repeatsSecret(JSON.stringify(entry)) ? entry : undefined;
    });
  return result;
}
