import type * as Crypto from 'node:crypto';

/** In hex. Most checks hash nothing, so `node:crypto`, which is slow to load, waits for the first call. */
export function sha256Of(...parts: (Buffer | string)[]): string {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const hash = (require('node:crypto') as typeof Crypto).createHash('sha256');
  for (const part of parts) hash.update(part);
  return hash.digest('hex');
}
