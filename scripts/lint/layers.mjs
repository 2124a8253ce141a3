// Two ESLint rules for `src`: imports go down the layers, and no file reaches itself through them.
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { CHECKOUT } from '../setup/locations.mjs';

const SOURCE = path.join(CHECKOUT, 'src');
const nameOf = (file) => path.relative(SOURCE, file).replaceAll(path.sep, '/');

/** The source files that a file imports in any way, for types too. */
function importsOf(file, text) {
  return ts
    .preProcessFile(text)
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName, pos }) => ({ target: path.resolve(path.dirname(file), `${fileName}.ts`), pos }))
    .filter(({ target }) => fs.existsSync(target));
}

const saved = new Map();

function savedImportsOf(file) {
  const { mtimeMs } = fs.statSync(file);
  if (saved.get(file)?.mtimeMs !== mtimeMs)
    saved.set(file, { mtimeMs, imports: importsOf(file, fs.readFileSync(file, 'utf8')) });
  return saved.get(file).imports;
}

function wayBetween(from, to, passed) {
  if (from === to) return [to];
  if (passed.has(from)) return undefined;
  passed.add(from);
  for (const { target } of savedImportsOf(from)) {
    const rest = wayBetween(target, to, passed);
    if (rest) return [from, ...rest];
  }
  return undefined;
}

function onEachImport({ filename, sourceCode, report }, faultOf) {
  return {
    Program() {
      for (const { target, pos } of importsOf(filename, sourceCode.text)) {
        const message = faultOf(target);
        if (message) report({ loc: sourceCode.getLocFromIndex(pos), message });
      }
    },
  };
}

const oneWay = {
  meta: { schema: [{ type: 'array' }] },
  create(context) {
    const [layers] = context.options;
    const folderOf = (file) => layers.flat().find((folder) => `${nameOf(file)}/`.startsWith(`${folder}/`));
    const heightOf = (folder) => layers.findIndex((layer) => layer.includes(folder));
    const own = folderOf(context.filename);
    return onEachImport(context, (target) => {
      const other = folderOf(target);
      if (!own || !other)
        return `${nameOf(own ? target : context.filename)} is in no layer of eslint.config.mjs.`;
      if (other !== own && heightOf(other) >= heightOf(own)) return `${own} may not import from ${other}.`;
    });
  },
};

const noCycle = {
  create(context) {
    const passed = new Set();
    return onEachImport(context, (target) => {
      const way = wayBetween(target, context.filename, passed);
      return way && `This import leads back here: ${way.map(nameOf).join(' → ')}.`;
    });
  },
};

export const layers = { rules: { 'one-way': oneWay, 'no-cycle': noCycle } };
