import { dependency, pinned } from '../dependencies';
import { cutLines } from '../formats/code';
import type { Dependency } from '../manifest';
import type { Reader } from '../reader';
import { atLeast, rangeOf } from '../versions';

interface Directive {
  verb: string;
  words: string[];
  comment: string;
}

/** A line in a block such as `require ( … )` takes the block's verb. */
function directivesIn(text: string): Directive[] {
  const directives: Directive[] = [];
  let block: string | undefined;
  for (const line of cutLines(text)) {
    const [code = '', comment = ''] = line.split('//');
    const words = code.match(/[()]|[^\s()"]+/g);
    if (!words) continue;
    if (words.at(-1) === ')') block = undefined;
    else if (words[1] === '(') block = words[0];
    else
      directives.push(
        block ? { verb: block, words, comment } : { verb: words[0], words: words.slice(1), comment },
      );
  }
  if (block) throw new SyntaxError('A block is not closed.');
  return directives;
}

export const goMod: Reader = {
  file: /^go\.(?:mod|work)$/,
  read({ text }) {
    const directives = directivesIn(text);
    const subjectsOf = (wanted: string): string[] =>
      directives.filter(({ verb }) => verb === wanted).map(({ words }) => words[0] ?? '');
    const replaced = new Set(subjectsOf('replace'));
    const dependencies = directives.flatMap(
      ({ verb, words: [subject = '', version], comment }): Dependency[] => {
        // The `go` line is the oldest release that may build the module.
        if (verb === 'go') return pinned('go', atLeast(rangeOf(subject)));
        if (verb === 'toolchain') return pinned('go', rangeOf(subject.replace(/^go/, '')));
        if (verb === 'tool') return [dependency('go', subject, undefined, 'dev')];
        if (verb !== 'require') return [];
        const scope = /^\s*indirect\b/.test(comment) ? 'indirect' : 'main';
        return [dependency('go', subject, replaced.has(subject) ? undefined : rangeOf(version), scope)];
      },
    );
    return { name: subjectsOf('module')[0], dependencies };
  },
};
