import js from '@eslint/js';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { layers } from './scripts/lint/layers.mjs';

/** A folder imports only from the lines above its own. */
const LAYERS = [
  ['core/base'],
  ['core/markdown', 'core/language'],
  ['core/changes', 'core/merge'],
  ['core/project'],
  ['core/bank'],
  ['core/agents'],
  ['core/losses'],
  ['core/claims'],
  ['core/verdicts'],
  ['core/check'],
  ['core/setup', 'core/recall', 'core/guard'],
  ['core/upkeep'],
  ['core/session'],
  ['node'],
  ['workflows'],
  ['mcp', 'hooks'],
  ['cli', 'extension', 'index.ts'],
];

const EDITOR = { name: 'vscode', message: 'Only src/extension may use the editor.' };
const SYSTEM = ['fs', 'fs/promises', 'child_process', 'os']
  .flatMap((name) => [name, `node:${name}`])
  .map((name) => ({ name, message: 'The core sees the world through base/ports.ts.' }));
const GRAY_MATTER = { name: 'gray-matter', message: 'It runs code by default. Use markdown/frontMatter.ts.' };

const forbid = (files, ...paths) => ({
  files: [files],
  rules: { 'no-restricted-imports': ['error', { paths }] },
});

export default tseslint.config(
  { ignores: ['dist/', 'out/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.{ts,mts}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    plugins: { layers },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'layers/one-way': ['error', LAYERS],
      'layers/no-cycle': 'error',
    },
  },
  { files: ['test/**/*.ts'], extends: [tseslint.configs.recommended] },
  { files: ['test/**'], languageOptions: { globals: globals.mocha } },
  forbid('src/**', EDITOR, GRAY_MATTER),
  forbid('src/core/**', EDITOR, GRAY_MATTER, ...SYSTEM),
  forbid('src/core/markdown/frontMatter.ts', EDITOR, ...SYSTEM),
  forbid('src/extension/**', GRAY_MATTER),
);
