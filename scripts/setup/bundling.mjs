export const OUTPUT_OPTIONS = {
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  // Otherwise each use of such a pattern builds it anew.
  supported: { 'regexp-unicode-property-escapes': true },
  minify: true,
};

export const BUNDLE_OPTIONS = {
  ...OUTPUT_OPTIONS,
  bundle: true,
  external: ['vscode'],
  loader: { '.md': 'text', '.txt': 'text' },
  // The CommonJS build of jsonc-parser loads its parts in a way that cannot be bundled.
  mainFields: ['module', 'main'],
  // One copy serves us and gray-matter, which would bring an older one that it is never asked to use.
  alias: { 'js-yaml': './node_modules/js-yaml' },
  legalComments: 'none',
  logLevel: 'warning',
};
