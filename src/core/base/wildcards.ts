/** As Python's fnmatch, where `*` crosses folders. It follows all readings at once, so no pattern can run away. */
export function matches(pattern: string, path: string): boolean {
  const letters = [...path];
  let reached = [0];
  for (const token of pattern.match(/\[!?[^\]]+\]|[^]/gu) ?? []) {
    const [, negated, set] = /^\[(!?)([^]+)\]$/.exec(token) ?? [];
    const isInSet = (letter: string): boolean =>
      [...(set ?? '').matchAll(/([^])(?:-([^]))?/gu)].some(
        ([, from = '', to = from]) => from <= letter && letter <= to,
      );
    const fits = (letter?: string): boolean =>
      letter !== undefined &&
      (set ? isInSet(letter) !== (negated === '!') : token === '?' || token === letter);
    const [first] = reached;
    if (first === undefined) return false;
    reached =
      token === '*'
        ? Array.from({ length: letters.length - first + 1 }, (_, at) => first + at)
        : reached.filter((at) => fits(letters[at])).map((at) => at + 1);
  }
  return reached.includes(letters.length);
}

const MOST_WORDS = 100;

/** `a/{b,c}.md` is `a/b.md` and `a/c.md`. */
export function withoutBraces(word: string): string[] {
  const words = [word];
  for (let at = 0; at < words.length && words.length < MOST_WORDS;) {
    const [, before = '', choices, after = ''] =
      /^([^{]*)(?<!\$)\{([^{},]*,[^{}]*)\}([^]*)$/.exec(words[at] ?? '') ?? [];
    if (choices === undefined) at += 1;
    else words.splice(at, 1, ...choices.split(',').map((choice) => before + choice + after));
  }
  return words;
}

/** Case is ignored, as it is on Windows and macOS. */
export const matchesName = (pattern: string, name: string): boolean =>
  matches(pattern.toLowerCase(), name.toLowerCase());

/**
 * What is left of an absolute path below the place that a shell's pattern names: nothing for that place itself.
 * Undefined where the pattern does not lead towards it.
 */
export function partsBelow(pattern: string, path: string): string[] | undefined {
  const parts = path.split('/').filter(Boolean);
  let reached = [0];
  for (const step of pattern.split('/').filter(Boolean)) {
    const fits = (part?: string): boolean =>
      part !== undefined &&
      (part === step || (matchesName(step, part) && (step[0] === '.' || part[0] !== '.')));
    const [first = parts.length + 1] = reached;
    reached =
      step === '**'
        ? [...parts.keys(), parts.length].slice(first)
        : reached.filter((at) => fits(parts[at])).map((at) => at + 1);
  }
  return reached.length > 0 ? parts.slice(reached.at(-1)) : undefined;
}
