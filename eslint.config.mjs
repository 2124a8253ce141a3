import js from '@eslint/js';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const FRONT_ENDS = ['**/cli/**', '**/extension/**'];
const EDITOR = { name: 'vscode', message: 'Only src/extension may use the editor.' };
const SYSTEM = ['fs', 'fs/promises', 'child_process', 'os']
  .flatMap((name) => [name, `node:${name}`])
  .map((name) => ({ name, message: 'The core sees the world through ports.ts.' }));
const GRAY_MATTER = { name: 'gray-matter', message: 'It runs code by default. Use bank/frontMatter.ts.' };

const ITS_LOADER = { group: ['**/parsers'], importNames: ['grayMatter'], message: GRAY_MATTER.message };

const forbid = (files, paths, group) => ({
  files,
  rules: {
    'no-restricted-imports': [
      'error',
      {
        paths,
        patterns: [
          { group, message: 'Imports point inward only.' },
          ...(paths.includes(GRAY_MATTER) ? [ITS_LOADER] : []),
        ],
      },
    ],
  },
});

export default tseslint.config(
  { ignores: ['dist/', 'out/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['test/**/*.ts'], extends: [tseslint.configs.recommended] },
  { files: ['test/**'], languageOptions: { globals: globals.mocha } },
  forbid(['src/core/**'], [EDITOR, GRAY_MATTER, ...SYSTEM], [...FRONT_ENDS, '**/node/**']),
  forbid(
    ['src/core/markdown/frontMatter.ts', 'src/core/base/parsers.ts'],
    [EDITOR, ...SYSTEM],
    [...FRONT_ENDS, '**/node/**'],
  ),
  forbid(['src/node/**'], [EDITOR, GRAY_MATTER], FRONT_ENDS),
  forbid(['src/cli/**'], [EDITOR, GRAY_MATTER], ['**/extension/**']),
  forbid(['src/hooks/**', 'src/mcp/**'], [EDITOR, GRAY_MATTER], FRONT_ENDS),
  forbid(['src/extension/**'], [GRAY_MATTER], ['**/cli/**']),
);
