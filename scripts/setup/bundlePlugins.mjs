// What esbuild must do differently for a command to start fast.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from './bundling.mjs';

/** For a default import, esbuild would copy all of `fs` or `path` anew in each source file. A bare one it would drop. */
export const requiringBuiltins = {
  name: 'require-builtins',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, ({ path: file }) => ({
      contents: fs
        .readFileSync(file, 'utf8')
        .replace(/^import (\w+) from ('node:\w+');/gm, 'const $1 = require($2);')
        .replace(/^import ('node:[\w/]+');/gm, 'require($1);'),
      loader: 'ts',
    })),
};

/** markdown-it's table of entities is unpacked as it starts, and few pages have an entity. */
export const entitiesOnDemand = {
  name: 'entities',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^entities$/ }, ({ kind, resolveDir }) =>
      kind === 'import-statement'
        ? { path: 'entities', namespace: 'later', pluginData: resolveDir }
        : undefined,
    );
    onLoad({ filter: /./, namespace: 'later' }, ({ pluginData: resolveDir }) => ({
      contents:
        "export const decodeHTMLStrict = (text) => require('entities/decode').decodeHTMLStrict(text);",
      resolveDir,
    }));
  },
};

/** Adds a script to `files` for each package that parsers.ts requires, so a check loads only those that it needs. */
export function parsersApart(files) {
  const parsers = fs.readFileSync('src/core/base/parsers.ts', 'utf8').match(/(?<=require\(')[^']+/g);
  const chunks = new Map();

  async function buildApart(name) {
    const { outputFiles } = await build({
      ...BUNDLE_OPTIONS,
      stdin: { contents: `module.exports = require('${name}');`, resolveDir: process.cwd() },
      plugins: [leaving(parsers.filter((other) => other !== name))],
      write: false,
    });
    const [{ text }] = outputFiles;
    const file = `chunk-${createHash('sha256').update(text).digest('hex').slice(0, 8).toUpperCase()}.js`;
    files.set(file, text);
    return file;
  }

  const leaving = (names) => ({
    name: 'parsers',
    setup: ({ onResolve }) =>
      onResolve({ filter: new RegExp(`^(?:${names.join('|')})$`) }, async ({ path: name }) => {
        if (!chunks.has(name)) chunks.set(name, buildApart(name));
        return { path: `./${await chunks.get(name)}`, external: true };
      }),
  });
  return leaving(parsers);
}
