// esbuild splits only ES modules, which the editor cannot load and Node is slower to start.
import { transform } from 'esbuild';
import { BUNDLE_OPTIONS } from './bundling.mjs';

export const WITHOUT_IMPORT = { ...BUNDLE_OPTIONS.supported, 'dynamic-import': false };

const CHUNK_IMPORT = /import(?:\{([\w$ ,]*)\}from)?("\.\/chunk-\w+\.js");/gy;
const CHUNK_EXPORT = /export\{([\w$ ,]*)\};\n$/;

/**
 * esbuild would make a getter of each name, to be called at every use. Plain values will do as long as
 * no exported variable is assigned anew, which a test sees to.
 */
function linkedByValue(text) {
  return text
    .replace(CHUNK_IMPORT, (_, names, file) =>
      names ? `var{${names.replaceAll(' as ', ':')}}=require(${file});` : `require(${file});`,
    )
    .replace(
      CHUNK_EXPORT,
      (_, names) => `module.exports={${names.replace(/([\w$]+) as ([\w$]+)/g, '$2:$1')}};`,
    );
}

export async function asCommonJs(name, text) {
  const { target, platform } = BUNDLE_OPTIONS;
  const source = name.startsWith('chunk-') ? linkedByValue(text) : text;
  const options = { format: 'cjs', minify: true, target, platform, supported: WITHOUT_IMPORT };
  return (await transform(source, options)).code;
}
