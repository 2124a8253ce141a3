import type { Command } from 'unbash';

const MOST_WORDS = 100;
const REFERENCE = /\$(?:\{(\w+)(?::\?[^}]*)?\}|(\w+))/g;

/** The variables that a script sets to plain words. One of a loop has several values. */
export class Variables {
  private readonly values = new Map<string, string[]>();

  set(name: string, words: string[]): void {
    const values = words.flatMap((word) => this.fill(word)).slice(0, MOST_WORDS);
    // What a program prints cannot be known here.
    if (
      values.length === 0 ||
      values.some((value) => /^$|`|\$\((?!pwd\)|git rev-parse)/.test(value) || value.length > 1000)
    )
      this.values.delete(name);
    else this.values.set(name, values);
  }

  /** `a=b`, `export a=b` and PowerShell's `$a = b`. Before a program, `a=b` is only for that program. */
  learnFrom({ name, prefix, args }: Command): void {
    for (const each of name ? args : prefix)
      if (each.type === 'Assignment')
        this.set(each.name, each.value.type === 'Word' ? [each.value.value] : []);
    const [sign, ...words] = args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text));
    if (name?.value.startsWith('$') && sign === '=')
      this.set(name.value.slice(1), words.length === 1 ? words : []);
  }

  fill(word: string): string[] {
    let [words, done] = [[''], 0];
    for (const { 0: written, 1: inBraces, 2: name = inBraces ?? '', index } of word.matchAll(REFERENCE)) {
      const values = this.values.get(name) ?? [written];
      const before = word.slice(done, index);
      words = words.flatMap((start) => values.map((value) => start + before + value)).slice(0, MOST_WORDS);
      done = index + written.length;
    }
    return words.map((start) => start + word.slice(done));
  }
}
