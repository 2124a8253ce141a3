import { wordSet } from '../../base/grouping';
import type { Block } from '../../markdown/document';
import type { Ecosystem } from '../../project/manifests/manifest';
import { technologiesNamed } from '../../project/technologies/catalogue';
import { versionAt, type DependencyClaim } from './dependencyWords';
import { linesOf } from './wording';

/** Each pattern ends where the version starts, and its group is the name. */
const ENTRIES: [Ecosystem[], RegExp][] = [
  [['npm', 'composer'], /^\s*"(@?[a-z][\w./-]*)":\s*"(?=[\^~>=]*\d+\.[\dx]|[\^~>]=?\d)/],
  [['cargo', 'python'], /^\s*([a-z][\w-]*)\s*=\s*(?:\{\s*version\s*=\s*)?"(?=[\^~>=]*\d+(?:\.[\d*]+)*")/],
  [['python'], /^\s*(?:- )?["']?([A-Za-z][\w.-]*)(?:\[[\w,-]+\])?(?=(?:==|>=|~=)\d+\.)/],
  [['nuget'], /<Package(?:Reference|Version) Include="([\w.-]+)"\s+Version="/],
  [['go'], /^\s*(?:require )?([a-z][\w.-]*\.[a-z]+\/[\w./-]+) (?=v\d)/],
  [['runtime'], /^(go) (?=1\.\d+)/],
  [['maven'], /["']([a-z][\w.-]+:[\w.-]+):(?=\d)/],
  [['ruby'], /^\s*gem ["']([\w-]+)["'], ["'](?:~> )?/],
  [['pub'], /^\s+([a-z]\w*): (?=\^\d)/],
  [['image'], /^(?:FROM|\s*image:) (?:[\w.-]+\/)*([\w-]+):(?=\d)/],
];

/** Keys that hold a number which is no dependency's version. */
const OWN_KEYS =
  wordSet(`version edition resolver rust-version requires-python python_version target-version minversion
  min_version schema_version api_version apiVersion schemaVersion jsonrpc openapi swagger protocolVersion`);

export function pastedDependenciesOf(block: Block): DependencyClaim[] {
  return linesOf(block).flatMap(({ text, start }): DependencyClaim[] => {
    for (const [ecosystems, pattern] of ENTRIES) {
      const [whole, name] = pattern.exec(text) ?? [];
      if (!whole || !name || OWN_KEYS.has(name)) continue;
      const at = text.indexOf(whole);
      const from = start + at + whole.lastIndexOf(name);
      const version = versionAt({ text: text.replace(/(?<=\d)-\w/, '  '), start }, at + whole.length, block);
      return [
        {
          name,
          technologies: ecosystems.includes('image') ? technologiesNamed(name) : [],
          ecosystems,
          version,
          place: 'manifest',
          block,
          range: { start: from, end: from + name.length },
        },
      ];
    }
    return [];
  });
}
