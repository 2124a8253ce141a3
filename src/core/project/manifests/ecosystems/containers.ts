import { dependency, type Scope } from '../dependencies';
import { cutLines } from '../formats/code';
import { at, entriesAt, parseYaml, stringAt } from '../formats/data';
import { expand, type Variables } from '../formats/variables';
import type { Dependency } from '../manifest';
import type { Reader } from '../reader';
import { leadingVersion } from '../versions';

const LONGEST_REFERENCE = 500;
const REFERENCE = /\$\{([^${}]*)\}|\$(\w+)/g;

/** `docker.io/library/postgres:16-alpine@sha256:…` is `postgres`, version 16. */
export function image(reference: string, scope: Scope = 'main'): Dependency[] {
  if (reference.length > LONGEST_REFERENCE) return [];
  const [address = ''] = reference.replace(/\$\{\{[^{}]*\}\}|\$\{[^{}]*\}/g, '$').split('@');
  const segments = address.split('/');
  if (segments.length > 1 && /[.:$]|^localhost$/.test(segments[0] ?? '')) segments.shift();
  const [name = '', tag] = segments
    .join('/')
    .replace(/^(?:docker\/)?library\//, '')
    .split(':');
  if (!/^[\w./-]+$/.test(name) || name === 'scratch') return [];
  return [dependency('image', name, leadingVersion(tag), scope)];
}

/** Fills in `$NAME`, `${NAME}` and `${NAME:-default}`. */
function substitute(text: string, variables: Variables): string {
  return expand(text, REFERENCE, (inside) => {
    const [, name = '', fallback] = /^(\w+)(?::?-(.*))?$/.exec(inside) ?? [];
    return variables.get(name) ?? fallback;
  });
}

/** The words of each instruction, without comments and here-documents. */
function instructionsIn(text: string): string[][] {
  const uncommented = text.split('\n').filter((line) => !line.trimStart().startsWith('#'));
  const instructions: string[][] = [];
  let hereEnd: string | undefined;
  for (const line of cutLines(uncommented.join('\n').replace(/\\[ \t]{0,20}\n/g, ' '))) {
    if (hereEnd === undefined) {
      instructions.push(line.trim().split(/\s+/));
      hereEnd = /(?<!<)<<-?['"]?([a-z_]\w*)/i.exec(line)?.[1];
    } else if (line.trim() === hereEnd) {
      hereEnd = undefined;
    }
  }
  return instructions;
}

export const dockerfile: Reader = {
  file: /^(?:Docker|Container)file(?:[-_.](?!(?:.*\.)?(?:dockerignore|md|txt|[jt]sx?|py|go|rs|java|cs|bak|old)$).+)?$|(?:^|\.)[Dd]ockerfile$/,
  read({ text }) {
    const variables: Variables = new Map();
    const stages = new Set<string>();
    const dependencies: Dependency[] = [];
    let started = false;
    const use = (written: string, scope: Scope): void => {
      const reference = substitute(written.replace(/['"]/g, ''), variables);
      if (!stages.has(reference.toLowerCase()) && !/^\d+$/.test(reference))
        dependencies.push(...image(reference, scope));
    };
    for (const [written = '', ...words] of instructionsIn(text)) {
      const verb = written.toUpperCase();
      if (verb === 'ARG' && !started) {
        // Only arguments before the first stage are visible to FROM.
        for (const [name = '', value] of words.map((word) => word.replace(/['"]/g, '').split('='))) {
          if (value !== undefined) variables.set(name, substitute(value, variables));
        }
      } else if (verb === 'FROM') {
        const [base = '', , stage] = words.filter((word) => !word.startsWith('--'));
        use(base, 'main');
        if (stage) stages.add(stage.toLowerCase());
        started = true;
      } else if (verb === 'COPY') {
        use(words.find((word) => word.startsWith('--from='))?.slice('--from='.length) ?? '', 'dev');
      }
    }
    return { dependencies };
  },
};

function serviceImage(reference: string): Dependency[] {
  const images = image(substitute(reference, new Map()));
  return /(?:^|:)\$\{[^{}]*\}[^/:]*$/.test(reference)
    ? images.map((each) => ({ ...each, isFallback: true }))
    : images;
}

export const composeFile: Reader = {
  file: /^(?:docker-|podman-)?compose(?:[-_.][\w.-]+)?\.ya?ml$/,
  read: ({ text }) => ({
    dependencies: entriesAt(parseYaml(text), 'services')
      // With `build`, `image` only names the result.
      .filter(([, service]) => at(service, 'build') === undefined)
      .flatMap(([, service]) => serviceImage(stringAt(service, 'image') ?? '')),
  }),
};
