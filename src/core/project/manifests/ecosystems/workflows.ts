import type { Runtime } from '../dependencies';
import { at, entriesAt, listAt, parseYaml, stringAt, stringsAt } from '../formats/data';
import type { Dependency } from '../manifest';
import type { Reader } from '../reader';
import { image } from './containers';
import { pin } from './runtimes';

/** The runtime that each action installs, and the input that holds its version. */
const SETUP_ACTIONS = new Map<string, [Runtime, string]>([
  ['actions/setup-node', ['node', 'node-version']],
  ['actions/setup-python', ['python', 'python-version']],
  ['actions/setup-go', ['go', 'go-version']],
  ['actions/setup-java', ['java', 'java-version']],
  ['actions/setup-dotnet', ['dotnet', 'dotnet-version']],
  ['astral-sh/setup-uv', ['python', 'python-version']],
  ['conda-incubator/setup-miniconda', ['python', 'python-version']],
  ['oven-sh/setup-bun', ['bun', 'bun-version']],
  ['denoland/setup-deno', ['deno', 'deno-version']],
  ['pnpm/action-setup', ['pnpm', 'version']],
  ['ruby/setup-ruby', ['ruby', 'ruby-version']],
  ['shivammathur/setup-php', ['php', 'php-version']],
  ['dart-lang/setup-dart', ['dart', 'sdk']],
  ['subosito/flutter-action', ['flutter', 'flutter-version']],
  ['swift-actions/setup-swift', ['swift', 'swift-version']],
  ['dtolnay/rust-toolchain', ['rust', 'toolchain']],
  ['actions-rs/toolchain', ['rust', 'toolchain']],
  ['actions-rust-lang/setup-rust-toolchain', ['rust', 'toolchain']],
]);
const EXPRESSION = /\$\{\{ ?(matrix|env)\.([\w.-]{1,80}) ?\}\}/;
const MOST_VALUES = 30;

/** Every value that a text takes over the job's matrix. An expression that cannot be followed stays in it. */
function valuesOf(text: string, job: unknown, environments: unknown[]): string[] {
  const [expression, context, name = ''] = EXPRESSION.exec(text) ?? [];
  if (!expression) return [text];
  const [key = '', ...inner] = name.split('.');
  const matrix = at(job, 'strategy', 'matrix');
  const values =
    context === 'env'
      ? environments.flatMap((holder) => stringsAt(holder, 'env', name)).slice(0, 1)
      : [matrix, ...listAt(matrix, 'include')]
          .flatMap((axes) => listAt(axes, key))
          .flatMap((value) => stringsAt(value, ...inner));
  return values.length === 0
    ? [text]
    : values.slice(0, MOST_VALUES).map((value) => text.replace(expression, () => value));
}

function pinsOf(step: unknown, job: unknown, workflow: unknown): Dependency[] {
  const [action = '', reference = ''] = stringAt(step, 'uses')?.toLowerCase().split('@') ?? [];
  const setup = SETUP_ACTIONS.get(action);
  if (!setup) return [];
  const [name, input] = setup;
  const byReference = action === 'dtolnay/rust-toolchain' && /^1\.\d/.test(reference) ? reference : '';
  return valuesOf(stringAt(step, 'with', input) ?? byReference, job, [step, job, workflow])
    .flatMap((value) => value.trim().split('\n'))
    .map((version) => pin(name, version.trim(), 'dev'));
}

export const githubWorkflow: Reader = {
  file: /\.ya?ml$/,
  folder: /(?:^|\/)\.(?:github|gitea|forgejo)\/workflows$/,
  read({ text }) {
    const workflow = parseYaml(text);
    return {
      dependencies: entriesAt(workflow, 'jobs').flatMap(([, job]) => [
        ...listAt(job, 'steps').flatMap((step) => pinsOf(step, job, workflow)),
        ...[at(job, 'container'), ...entriesAt(job, 'services').map(([, service]) => service)]
          .flatMap((container) =>
            valuesOf(stringAt(container) ?? stringAt(container, 'image') ?? '', job, [workflow]),
          )
          .flatMap((reference) => image(reference, 'dev')),
      ]),
    };
  },
};
