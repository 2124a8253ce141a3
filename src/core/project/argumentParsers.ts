import { textIn } from '../base/textIn';
import { isIncidental, isSourceFile, showsUse } from './fileKinds';
import { grep } from './grep';
import type { Project } from './project';

/** With these libraries the code spells out each subcommand and flag. Others derive them from the names of fields. */
const SIGNS = ['add_argument', 'add_parser', 'cobra', 'pflag', 'commander'];

/** Such a parser hands on what it does not know. */
const PASSES_ON = /parse_known_args|REMAINDER|allowUnknownOption|DisableFlagParsing/;

const FILES_READ = 200;

/** The text of each file that defines a program's arguments, by its path. */
export function argumentParsersOf(project: Project): Promise<Map<string, string>> {
  return project.once('argument parsers', async () => {
    const holders = [...((await grep(project, SIGNS, 'symbol'))?.values() ?? [])];
    const paths = [...new Set(holders.flatMap((files) => [...files]))].filter(
      (path) => isSourceFile(path) && showsUse(path) && !isIncidental(path),
    );
    const parsers = new Map<string, string>();
    for (const path of paths.sort().slice(0, FILES_READ)) {
      const text = await textIn(project.workspace.files, path);
      if (text !== undefined && !PASSES_ON.test(text)) parsers.set(path, text);
    }
    return parsers;
  });
}
