import { createHash } from 'node:crypto';

/** In hex. */
export function sha256Of(...parts: (Buffer | string)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part);
  return hash.digest('hex');
}
