import type { Git } from '../../base/ports';
import { changedFilesIn, RAW_DIFF, type ChangedFile } from './changedFiles';

/** The lines that one commit adds to one file. */
export interface Addition {
  commit: string;
  path: string;
  text: string;
}

export interface Outgoing {
  tip: string;
  /** Undefined when git could not say. */
  additions?: Addition[];
  files?: (ChangedFile & { commit: string })[];
}

const PATCH_OPTIONS = [
  '--patch',
  '--cc',
  '--unified=0',
  '--find-renames',
  '--no-ext-diff',
  '--no-textconv',
  '--no-prefix',
];

/** Git quotes an unusual name, with each of its bytes beyond ASCII in octal. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name.replace(/\t$/, '');
  const bytes = Buffer.from(name.slice(1, name.lastIndexOf('"'))).toString('latin1');
  const plain = bytes.replace(/\\([0-7]{3}|.)/g, (_all, code: string) =>
    code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : code,
  );
  return Buffer.from(plain, 'latin1').toString();
}

function additionsIn(log: string): Addition[] {
  const additions: Addition[] = [];
  // A merge's lines have a mark for each parent. Only those that no parent had are its own.
  let [commit, mark] = ['', ''];
  for (const line of log.split('\n')) {
    if (line.startsWith('\x01')) commit = line.slice(1);
    else if (line.startsWith('diff --')) mark = '';
    else if (line.startsWith('@@')) mark = '+'.repeat(line.indexOf(' ') - 1);
    else if (mark === '' && line.startsWith('+++ '))
      additions.push({ commit, path: unquoted(line.slice(4)), text: '' });
    else if (mark !== '' && line.startsWith(mark)) {
      const last = additions.at(-1);
      if (last) last.text += `${line.slice(mark.length)}\n`;
    }
  }
  return additions;
}

/** `refs` is what git gives a pre-push hook. Outgoing is what neither that branch nor any known remote has. */
export function outgoingOf(git: Git, refs: string): Promise<Outgoing[]> {
  const pushes = [...refs.matchAll(/ ([\da-f]{40,64}) \S+ ([\da-f]{40,64})\r?$/gm)].filter(([, tip = '']) =>
    /[^0]/.test(tip),
  );
  return Promise.all(
    pushes.map(async ([, tip = '', theirs = '']) => {
      const commits = [tip, '--not', '--remotes', ...(/[^0]/.test(theirs) ? [theirs] : [])];
      const logWith = async (options: string[]): Promise<string | undefined> =>
        (
          await git.run([
            'log',
            ...options,
            '--root',
            '--format=%x01%H',
            '--ignore-missing',
            ...commits,
            '--',
          ])
        )?.toString();
      const [patches, raw] = await Promise.all([logWith(PATCH_OPTIONS), logWith([...RAW_DIFF, '-c'])]);
      return {
        tip,
        additions: patches === undefined ? undefined : additionsIn(patches),
        files: raw
          ?.split('\x01')
          .flatMap((entry) =>
            changedFilesIn(entry).map((file) => ({ ...file, commit: /^\w*/.exec(entry)?.[0] ?? '' })),
          ),
      };
    }),
  );
}
