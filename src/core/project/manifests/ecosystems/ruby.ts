import { dependency, pinned, scopeOfGroup, type Scope } from '../dependencies';
import { linesOf, literalsIn, withoutComments } from '../formats/code';
import type { Dependency, VersionRange } from '../manifest';
import type { Reader } from '../reader';
import { rangeOf } from '../versions';

const statementsIn = (text: string): string[] =>
  linesOf(withoutComments(text, '#').replaceAll(',\n', ', ')).map((line) => line.trim());

/** The strings that a call's arguments start with; options such as `tag: '1.0'` end them. */
function leadingStrings(statement: string): string[] {
  const start = /^[\w.]+[ (=]*((?:[[ ,]*(?:'[^']*'|"[^"]*")(?:\.freeze)?)*)/.exec(statement)?.[1];
  return literalsIn(start ?? '').strings.filter((text, index) => index > 0 || !text.includes('#{'));
}

const rangeOfAll = (constraints: string[]): VersionRange | undefined => rangeOf(constraints.join(', '));

function gem(statement: string, scope: Scope): Dependency[] {
  const [name, ...constraints] = leadingStrings(statement);
  return name && /^[\w.-]+$/.test(name) ? [dependency('ruby', name, rangeOfAll(constraints), scope)] : [];
}

export const gemfile: Reader = {
  file: /^(?:Gemfile|gems\.rb)$/,
  read({ text }) {
    const dependencies: Dependency[] = [];
    const blocks: Scope[] = [];
    let hasUnlistedDependencies = false;
    for (const statement of statementsIn(text)) {
      const groups = /\bgroups?\b(.*)/.exec(statement)?.[1];
      const scope = groups && scopeOfGroup(groups) === 'dev' ? 'dev' : (blocks.at(-1) ?? 'main');
      const call = /(?:^|[{;] ?)(gem[ (].*)/.exec(statement)?.[1];
      if (call) {
        const gems = gem(call, scope);
        dependencies.push(...gems);
        hasUnlistedDependencies ||= gems.length === 0;
      }
      if (/^ruby[ (]/.test(statement))
        dependencies.push(...pinned('ruby', rangeOfAll(leadingStrings(statement))));
      if (/\bdo(?: ?\|[^|]*\|)?$|^(?:if|unless|case|begin|def)\b/.test(statement)) blocks.push(scope);
      if (/^end\b/.test(statement)) blocks.pop();
      hasUnlistedDependencies ||= /^(?:instance_)?eval/.test(statement);
    }
    return { dependencies, hasUnlistedDependencies };
  },
};

export const gemspec: Reader = {
  file: /\.gemspec$/,
  read({ text }) {
    const statements = statementsIn(text);
    const calls = (method: RegExp): string[] => statements.filter((statement) => method.test(statement));
    const attribute = (name: string): string[] =>
      leadingStrings(calls(new RegExp(`^\\w+\\.${name} *=`))[0] ?? '');
    return {
      name: attribute('name')[0],
      description: attribute('summary')[0],
      version: attribute('version')[0],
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
    dependencies: statementsIn(text)
      .filter((statement) => /^pod[ (]/.test(statement))
      .flatMap((statement) => {
        const [pod, ...constraints] = leadingStrings(statement);
        // `Firebase/Auth` is a part of the pod Firebase.
        const name = pod?.split('/')[0];
        return name ? [dependency('swift', name, rangeOfAll(constraints))] : [];
      }),
  }),
};
