import { entriesFor } from './entries';
import type { Situation } from './situation';

/** package.json as the editor has read it. In another language than English, a title comes with its original. */
export interface Manifest {
  contributes: { commands: { command: string; title: string | { value: string } }[] };
}

export interface Group {
  job: string;
  items: { command: string; label: string; detail: string }[];
}

/** The commands that apply, by job. */
export function groupsOf(
  { contributes }: Manifest,
  situation: Situation,
  needsTrust: (name: string) => boolean,
): Group[] {
  const titles = new Map(
    contributes.commands.map(({ command, title }) => [
      command,
      typeof title === 'string' ? title : title.value,
    ]),
  );
  return entriesFor(situation)
    .map(({ job, entries }) => ({
      job,
      items: entries
        .filter(([name, applies]) => applies && (situation.isTrusted || !needsTrust(name)))
        .map(([name, , detail]) => {
          const command = `memoryBank.${name}`;
          return { command, label: titles.get(command) ?? name, detail };
        }),
    }))
    .filter(({ items }) => items.length > 0);
}
