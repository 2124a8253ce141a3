import { dependency, runtime } from '../dependencies';
import { entriesAt, parseJson, stringAt } from '../formats/data';
import { parseSettings } from '../formats/settings';
import type { Reader } from '../reader';
import { leadingVersion, rangeOf } from '../versions';

/** Unity's packages come from an npm registry. */
export const unityPackages: Reader = {
  file: /^manifest\.json$/,
  folder: /(?:^|\/)Packages$/,
  read: ({ text }) => ({
    dependencies: entriesAt(parseJson(text), 'dependencies').map(([name, version]) =>
      dependency('npm', name, rangeOf(stringAt(version))),
    ),
  }),
};

export const unityVersion: Reader = {
  file: /^ProjectVersion\.txt$/,
  folder: /(?:^|\/)ProjectSettings$/,
  read({ text }) {
    const written = stringAt(parseSettings(text), '', 'm_EditorVersion');
    // Editor 6000.1 is sold as Unity 6.1, and people write either.
    const spellings = [written, written?.replace(/^(\d)000\./, '$1.')];
    return { dependencies: spellings.map((spelling) => runtime('unity', leadingVersion(spelling))) };
  },
};

export const godotProject: Reader = {
  file: /^project\.godot$/,
  read({ text }) {
    const settings = parseSettings(text);
    const setting = (key: string): string => stringAt(settings, 'application', `config/${key}`) ?? '';
    const quoted = (key: string): string | undefined => /^"(.+)"$/.exec(setting(key))?.[1];
    // Godot 3 records no version, only the format of this file.
    const byFormat = stringAt(settings, '', 'config_version') === '4' ? '3' : undefined;
    return {
      name: quoted('name'),
      description: quoted('description'),
      dependencies: [runtime('godot', rangeOf(/"(\d+\.\d+)"/.exec(setting('features'))?.[1] ?? byFormat))],
    };
  },
};
