import { FAILSAFE_SCHEMA, Type, load } from 'js-yaml';

/** With aliases, a short text can stand for any number of values. Each counts for its length and a little more. */
const LARGEST_SIZE = 5_000_000;
const SIZE_OF_VALUE = 10;

// The failsafe schema keeps `1.10` and `2025-02-30` as they were written.
const SCHEMA = FAILSAFE_SCHEMA.extend({
  implicit: [new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (key) => key === '<<' })],
  // A tool's own tag, such as Compose's `!reset`, leaves its value as it is.
  explicit: (['scalar', 'sequence', 'mapping'] as const).map((kind) => new Type('', { kind, multi: true })),
});

/** Every scalar is a string, and a missing value an empty one. It throws on bad syntax. */
export function yamlValueOf(text: string, { mayRepeatKeys = false } = {}): unknown {
  const document = { value: load(text, { schema: SCHEMA, json: mayRepeatKeys }) };
  const containers: object[] = [document];
  let size = 0;
  for (const container of containers as Record<string, object | string | null>[]) {
    for (const key in container) {
      const value = (container[key] ??= '');
      if (typeof value === 'object') containers.push(value);
      size += SIZE_OF_VALUE + (typeof value === 'string' ? value.length : 0);
      if (size > LARGEST_SIZE) throw new RangeError('Too many values.');
    }
  }
  return document.value;
}
