// Kilo's new engine is built on OpenCode's, and takes the same plugins.
import guardPlugin from '../../../../templates/packs/opencode-guard.js.txt';
import plugin from '../../../../templates/packs/opencode-plugin.js.txt';
import type { Setup } from '../../changes/parts';
import type { Agent } from '../agent';
import { pluginText } from '../conventions';

const pluginNamed = (name: string, template: string) => (): Promise<Setup> =>
  Promise.resolve({
    parts: [{ kind: 'file', path: `.kilo/plugins/${name}.js`, text: pluginText(template, 'kilo') }],
  });

export const kiloHooks: Pick<Agent, 'hooks' | 'guard'> = {
  hooks: pluginNamed('memory-bank', plugin),
  guard: pluginNamed('memory-bank-guard', guardPlugin),
};
