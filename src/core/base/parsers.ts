// Each of these takes as long to load as a small bank does to read, and many projects have no use for it.
// The build keeps whatever this file requires in a file of its own.
/* eslint-disable @typescript-eslint/no-require-imports */
import type * as Xml from '@rgrove/parse-xml';
import type GrayMatter from 'gray-matter';
import type * as JsYaml from 'js-yaml';
import type * as Jsonc from 'jsonc-parser';
import type * as Toml from 'smol-toml';
import type * as Yaml from 'yaml';
import { onDemand } from './remembering';

export const grayMatter = onDemand(() => require('gray-matter') as typeof GrayMatter);
export const jsonc = onDemand(() => require('jsonc-parser') as typeof Jsonc);
export const jsYaml = onDemand(() => require('js-yaml') as typeof JsYaml & { types: { merge: JsYaml.Type } });
export const toml = onDemand(() => require('smol-toml') as typeof Toml);
export const xml = onDemand(() => require('@rgrove/parse-xml') as typeof Xml);
export const yaml = onDemand(() => require('yaml') as typeof Yaml);
