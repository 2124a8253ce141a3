// JSON, TOML and YAML. The parsers throw on bad syntax; the accessors forgive values of the wrong shape.
import * as jsonc from 'jsonc-parser';
import * as toml from 'smol-toml';
import { yamlValueOf } from '../../../base/yaml';

export type Table = Record<string, unknown>;

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function requireTable(value: unknown): Table {
  if (!isTable(value)) throw new SyntaxError('Expected keys and values.');
  return value;
}

export function parseJson(text: string): Table {
  try {
    return requireTable(JSON.parse(text));
  } catch {
    return parseLooseJson(text);
  }
}

/** With comments and trailing commas. */
function parseLooseJson(text: string): Table {
  const errors: jsonc.ParseError[] = [];
  const value: unknown = jsonc.parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) throw new SyntaxError('Invalid JSON.');
  return requireTable(value);
}

export function parseToml(text: string): Table {
  return toml.parse(text);
}

/** Every scalar is a string, so that Python 3.10 does not become 3.1. */
export function parseYaml(text: string): Table {
  return requireTable(yamlValueOf(text, { mayRepeatKeys: true }) || {});
}

export function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce(
    (inner, key) => (isTable(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined),
    value,
  );
}

export function stringAt(value: unknown, ...keys: string[]): string | undefined {
  const found = at(value, ...keys);
  return typeof found === 'string' && found !== '' ? found : undefined;
}

export function entriesAt(value: unknown, ...keys: string[]): [string, unknown][] {
  const found = at(value, ...keys);
  return isTable(found) ? Object.entries(found) : [];
}

/** A lone value counts as a list of one. */
export function listAt(value: unknown, ...keys: string[]): unknown[] {
  const found = at(value, ...keys);
  if (found === undefined) return [];
  return Array.isArray(found) ? found : [found];
}

export function stringsAt(value: unknown, ...keys: string[]): string[] {
  return listAt(value, ...keys).filter((item) => typeof item === 'string');
}

/** For `name = "1.2"` and its long form `name = { version = "1.2" }`. */
export function versionIn(value: unknown): string | undefined {
  return stringAt(value) ?? stringAt(value, 'version');
}

/** What a manifest says about the project itself, under the keys that nearly all formats use. */
export function identityIn(value: unknown): { name?: string; description?: string } {
  return { name: stringAt(value, 'name'), description: stringAt(value, 'description') };
}
