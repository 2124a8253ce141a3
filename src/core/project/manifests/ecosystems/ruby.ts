import { dependency, pinned, scopeOfGroup, type Scope } from '../dependencies';
import { cutLines, literalsIn, codeIn } from '../formats/code';
import type { Dependency, VersionRange } from '../manifest';
import type { Reader } from '../reader';
import { rangeOf } from '../versions';

const rowsIn = (text: string): string[] =>
  cutLines(codeIn(text, '#').replaceAll(',\n', ', ')).map((line) => line.trim());

/** The strings that a call's arguments start with; options such as `tag: '1.0'` end them. */
function leadingStrings(row: string): string[] {
  const start = /^[\w.]+[ (=]*((?:[[ ,]*(?:'[^']*'|"[^"]*")(?:\.freeze)?)*)/.exec(row)?.[1];
  return literalsIn(start ?? '').strings.filter((text, index) => index > 0 || !text.includes('#{'));
}

const rangeOfAll = (constraints: string[]): VersionRange | undefined => rangeOf(constraints.join(', '));

function gem(row: string, scope: Scope): Dependency[] {
  const [name, ...constraints] = leadingStrings(row);
  return name && /^[\w.-]+$/.test(name) ? [dependency('ruby', name, rangeOfAll(constraints), scope)] : [];
}

export const gemfile: Reader = {
  file: /^(?:Gemfile|gems\.rb)$/,
  read({ text }) {
    const dependencies: Dependency[] = [];
    const blocks: Scope[] = [];
    let hasUnlistedDependencies = false;
    for (const row of rowsIn(text)) {
      const groups = /\bgroups?\b(.*)/.exec(row)?.[1];
      const scope = groups && scopeOfGroup(groups) === 'dev' ? 'dev' : (blocks.at(-1) ?? 'main');
      const call = /(?:^|[{;] ?)(gem[ (].*)/.exec(row)?.[1];
      if (call) {
        const gems = gem(call, scope);
        dependencies.push(...gems);
        hasUnlistedDependencies ||= gems.length === 0;
      }
      if (/^ruby[ (]/.test(row)) dependencies.push(...pinned('ruby', rangeOfAll(leadingStrings(row))));
      if (/\bdo(?: ?\|[^|]*\|)?$|^(?:if|unless|case|begin|def)\b/.test(row)) blocks.push(scope);
      if (/^end\b/.test(row)) blocks.pop();
      hasUnlistedDependencies ||= /^(?:instance_)?eval/.test(row);
    }
    return { dependencies, hasUnlistedDependencies };
  },
};

export const gemspec: Reader = {
  file: /\.gemspec$/,
  read({ text }) {
    const rows = rowsIn(text);
    const calls = (method: RegExp): string[] => rows.filter((row) => method.test(row));
    const attribute = (name: string): string[] =>
      leadingStrings(calls(new RegExp(`^\\w+\\.${name} *=`))[0] ?? '');
    return {
      name: attribute('name')[0],
      description: attribute('summary')[0],
      dependencies: [
        ...pinned('ruby', rangeOfAll(attribute('required_ruby_version'))),
        ...calls(/^\w+\.add_(?:runtime_)?dependency\b/).flatMap((call) => gem(call, 'main')),
        ...calls(/^\w+\.add_development_dependency\b/).flatMap((call) => gem(call, 'dev')),
      ],
    };
  },
};

/** It is written in Ruby, though it lists Swift's packages. */
export const podfile: Reader = {
  file: /^Podfile$/,
  read: ({ text }) => ({
    dependencies: rowsIn(text)
      .filter((row) => /^pod[ (]/.test(row))
      .flatMap((row) => {
        const [pod, ...constraints] = leadingStrings(row);
        // `Firebase/Auth` is a part of the pod Firebase.
        const name = pod?.split('/')[0];
        return name ? [dependency('swift', name, rangeOfAll(constraints))] : [];
      }),
  }),
};
