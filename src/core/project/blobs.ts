import type { Git } from '../base/ports';

/** The text of each blob, without a BOM. */
export async function readBlobs(git: Git, names: string[]): Promise<Map<string, string>> {
  return new Map([...(await readObjects(git, names))].map(([name, { bytes }]) => [name, decodedBlob(bytes)]));
}

/**
 * Each object, named by its id or as `commit:path`.
 * Git stops at a blob that a partial clone lacks, which leaves all of them unknown.
 */
export async function readObjects(
  git: Git,
  names: string[],
  ...options: string[]
): Promise<Map<string, { kind: string; bytes: Buffer }>> {
  const objects = new Map<string, { kind: string; bytes: Buffer }>();
  // Zeros stand for the file before it was added, or after it was deleted.
  const asked = names.filter((name) => !/[\r\n]|^0+$/.test(name));
  if (asked.length === 0) return objects;
  const input = asked.map((name) => `${name}\n`).join('');
  const output = await git.run(['cat-file', '--batch', ...options], { input });
  if (!output) return objects;
  let at = 0;
  for (const name of asked) {
    const headerEnd = output.indexOf('\n', at);
    const [, kind, size] = /^(?:[\da-f]+ )?(\w+) (\d+)$/.exec(output.toString('latin1', at, headerEnd)) ?? [];
    at = headerEnd + 1;
    if (kind === undefined) continue;
    objects.set(name, { kind, bytes: output.subarray(at, at + Number(size)) });
    at += Number(size) + 1;
  }
  return objects;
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
