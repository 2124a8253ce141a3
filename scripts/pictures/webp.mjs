// WebP pictures and animations. The browser does the encoding, and an animation only wraps its pictures.

/** Less than half the size of a PNG. */
export async function webpOf(page) {
  const png = await page.screenshot({ animations: 'disabled' });
  const bytes = await page.evaluate(
    async (source) => {
      const image = await globalThis.createImageBitmap(new Blob([Uint8Array.from(source)]));
      const canvas = new globalThis.OffscreenCanvas(image.width, image.height);
      canvas.getContext('2d').drawImage(image, 0, 0);
      const webp = await canvas.convertToBlob({ type: 'image/webp', quality: 0.7 });
      return [...new Uint8Array(await webp.arrayBuffer())];
    },
    [...png],
  );
  return Buffer.from(bytes);
}

function littleEndian(value, length) {
  const bytes = Buffer.alloc(length);
  bytes.writeUIntLE(value, 0, length);
  return bytes;
}

/** A RIFF chunk, which is padded to an even length. */
function chunk(name, ...parts) {
  const data = Buffer.concat(parts);
  return Buffer.concat([
    Buffer.from(name),
    littleEndian(data.length, 4),
    data,
    Buffer.alloc(data.length % 2),
  ]);
}

const [FILE_HEADER, CHUNK_HEADER] = [12, 8];

/** The chunk with a still picture's pixels. */
function pixelsOf(webp) {
  for (let start = FILE_HEADER; ;) {
    const size = webp.readUInt32LE(start + 4);
    const end = start + CHUNK_HEADER + size + (size % 2);
    if (webp.toString('latin1', start, start + 4) === 'VP8 ') return webp.subarray(start, end);
    start = end;
  }
}

const [IS_ANIMATED, REPLACES_THE_LAST] = [0b10, 0b10];

/** Shows each `webp` of that size for its `seconds`, in an endless loop. */
export function animationOf(frames, { width, height }) {
  const size = [littleEndian(width - 1, 3), littleEndian(height - 1, 3)];
  const [topLeft, backgroundAndLoops] = [Buffer.alloc(6), Buffer.alloc(6)];
  return chunk(
    'RIFF',
    Buffer.from('WEBP'),
    chunk('VP8X', littleEndian(IS_ANIMATED, 4), ...size),
    chunk('ANIM', backgroundAndLoops),
    ...frames.map(({ webp, seconds }) =>
      chunk(
        'ANMF',
        topLeft,
        ...size,
        littleEndian(seconds * 1000, 3),
        Buffer.of(REPLACES_THE_LAST),
        pixelsOf(webp),
      ),
    ),
  );
}
