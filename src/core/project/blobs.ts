import type { Git } from '../base/ports';

/** The text of each blob, without a BOM. */
export async function readBlobs(git: Git, names: string[]): Promise<Map<string, string>> {
  return new Map([...(await readBlobBytes(git, names))].map(([name, bytes]) => [name, decodedBlob(bytes)]));
}

/**
 * Each blob, named by its id or as `commit:path`.
 * Git stops at a blob that a partial clone lacks, which leaves all of them unknown.
 */
export async function readBlobBytes(git: Git, names: string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  const asked = names.filter((name) => !/[\r\n]/.test(name));
  const output = await git.run(['cat-file', '--batch'], { input: asked.map((name) => `${name}\n`).join('') });
  if (!output) return blobs;
  let at = 0;
  for (const name of asked) {
    const headerEnd = output.indexOf('\n', at);
    const size = /^[\da-f]+ \w+ (\d+)$/.exec(output.toString('latin1', at, headerEnd))?.[1];
    at = headerEnd + 1;
    if (size === undefined) continue;
    const bytes = output.subarray(at, at + Number(size));
    blobs.set(name, bytes);
    at += bytes.length + 1;
  }
  return blobs;
}

export function decodedBlob(bytes: Buffer): string {
  const [first, second] = [bytes[0], bytes[1]];
  if (first === 0xff && second === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (first === 0xfe && second === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  return bytes.toString().replace(/^\uFEFF/, '');
}

/** Those of the blobs that the repository has. */
export async function presentBlobs(git: Git, ids: string[]): Promise<string[]> {
  const output = await git.run(['cat-file', '--batch-check'], { input: ids.map((id) => `${id}\n`).join('') });
  return output?.toString().match(/^\w+(?= blob )/gm) ?? [];
}
