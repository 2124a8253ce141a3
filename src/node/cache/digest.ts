import { sha256Of } from '../../core/base/sha256';

/** Up to here, mixing the bytes ourselves is quicker than loading `node:crypto`. */
const MOST_MIXED_BYTES = 200_000;

const MOST_KEPT_CHARACTERS = 44;

/** 64 bits, against accidents and not against forgery. Each step can be reversed, so one changed word always shows. */
function mixed(bytes: Buffer): string {
  const words = new Int32Array(Math.ceil(bytes.length / 4));
  new Uint8Array(words.buffer).set(bytes);
  let low = 1;
  let high = -1;
  for (let at = 0; at < words.length; at += 1) {
    const word = words[at] ?? 0;
    low = Math.imul(low ^ word, 0x2c1b3c6d);
    low ^= low >>> 15;
    high = Math.imul(high ^ low, 0x297a2d39);
    high ^= high >>> 13;
  }
  return `#${bytes.length} ${low} ${high}`;
}

/** A short line that changes when the value does. */
export function digestOf(value: unknown): string {
  const plain: unknown = value instanceof Map ? [...value] : value;
  const data = Buffer.isBuffer(plain) ? plain : (JSON.stringify(plain) ?? 'nothing');
  if (typeof data === 'string' && data.length < MOST_KEPT_CHARACTERS) return data;
  const bytes = typeof data === 'string' ? Buffer.from(data) : data;
  return bytes.length <= MOST_MIXED_BYTES ? mixed(bytes) : sha256Of(bytes);
}
