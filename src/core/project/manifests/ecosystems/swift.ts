import { baseName } from '../../../base/paths';
import { dependency, pinned } from '../dependencies';
import { bracketsAfter, codeIn } from '../formats/code';
import type { Dependency } from '../manifest';
import type { Reader } from '../reader';
import { atLeast, rangeOf } from '../versions';

const LONGEST_REFERENCE = 1000;

/** A package goes by the last part of its address, as in SwiftPM itself. */
function swiftPackage(address: string | undefined, range: string | undefined): Dependency[] {
  const name = baseName(address?.replace(/(?:\.git)?\/?$/, '') ?? '');
  return name ? [dependency('swift', name, rangeOf(range))] : [];
}

/** SwiftPM's "next major" means the first number even when that is 0. */
const upToNextMajor = (version: string): string => `>=${version} <${parseInt(version, 10) + 1}`;

function requirementIn(call: string): string | undefined {
  const [, from, kind, to] = /"([\d.]+)" ?\.\.([.<]) ?"([\d.]+)"/.exec(call) ?? [];
  if (from) return `>=${from} ${kind === '<' ? '<' : '<='}${to}`;
  const [, label, version] = /\b(from|exact)[:(] ?"([^"]+)"/.exec(call) ?? [];
  if (!version || label === 'exact') return version;
  return call.includes('upToNextMinor') ? `~${version}` : upToNextMajor(version);
}

export const packageSwift: Reader = {
  file: /^Package\.swift$/,
  read({ text }) {
    const code = codeIn(text, '//');
    const tools = /swift-tools-version: ?([\d.]+)/.exec(text)?.[1];
    return {
      name: /\bPackage\(\s{0,80}name: ?"([^"\n]{1,100})"/.exec(code)?.[1],
      dependencies: [
        ...pinned('swift', atLeast(rangeOf(tools))),
        ...bracketsAfter(code, /\.package\(/).flatMap(({ inside }) => {
          const call = inside.slice(0, LONGEST_REFERENCE);
          return swiftPackage(/\b(?:url|path|id): ?"([^"]+)"/.exec(call)?.[1], requirementIn(call));
        }),
      ],
    };
  },
};

function xcodePackage(reference: string): Dependency[] {
  const field = (name: string): string => new RegExp(`\\b${name} = "?([^";]+)`).exec(reference)?.[1] ?? '';
  const minimum = field('minimumVersion');
  const ranges = new Map([
    ['upToNextMajorVersion', upToNextMajor(minimum)],
    ['upToNextMinorVersion', `~${minimum}`],
    ['versionRange', `>=${minimum} <${field('maximumVersion')}`],
    ['exactVersion', field('version')],
  ]);
  return swiftPackage(field('repositoryURL'), ranges.get(field('kind')));
}

export const xcodeProject: Reader = {
  file: /^project\.pbxproj$/,
  read: ({ text }) => ({
    dependencies: [
      // This is the language mode, which newer compilers go on offering.
      ...[...text.matchAll(/\bSWIFT_VERSION = "?([\d.]+)/g)].flatMap(([, mode]) =>
        pinned('swift', atLeast(rangeOf(mode))),
      ),
      ...text
        .split('isa = XCRemoteSwiftPackageReference;')
        .slice(1)
        .flatMap((rest) => xcodePackage(rest.slice(0, LONGEST_REFERENCE).split('}')[0] ?? '')),
    ],
  }),
};
