import { build } from 'esbuild';

const entryPoints = {
  cli: 'src/cli/dispatch.ts',
  commands: 'src/cli/main.ts',
  hook: 'src/hooks/main.ts',
  hookActions: 'src/hooks/actions.ts',
  guard: 'src/hooks/guard.ts',
  standalone: 'src/cli/standalone.ts',
  mcp: 'src/mcp/main.ts',
  extension: 'src/extension/extension.ts',
  index: 'src/index.ts',
};

await build({
  entryPoints,
  outdir: process.argv[2] ?? 'dist',
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  minify: true,
  external: ['vscode'],
  loader: { '.md': 'text', '.txt': 'text' },
  // The CommonJS build of jsonc-parser loads its parts in a way that cannot be bundled.
  mainFields: ['module', 'main'],
  logLevel: 'warning',
});
