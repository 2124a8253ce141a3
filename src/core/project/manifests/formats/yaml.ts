// Manifests are only read, which js-yaml does several times faster than the parser that can edit front matter.
import { jsYaml } from '../../../base/parsers';
import { onDemand } from '../../../base/remembering';

/** With aliases, a short file can stand for any number of values. */
const MOST_VALUES = 500_000;

const loader = onDemand((): ((text: string) => unknown) => {
  const { FAILSAFE_SCHEMA, Type, load, types } = jsYaml();
  const schema = FAILSAFE_SCHEMA.extend({
    implicit: [types.merge],
    // A tool's own tag, such as Compose's `!reset`, leaves its value as it is.
    explicit: (['scalar', 'sequence', 'mapping'] as const).map((kind) => new Type('', { kind, multi: true })),
  });
  // With `json`, a repeated key wins over the earlier one.
  return (text) => load(text, { schema, json: true });
});

/** Every scalar is a string, and a missing value an empty one. It throws on bad syntax. */
export function yamlValueOf(text: string): unknown {
  const document = { value: loader()(text) };
  const containers: object[] = [document];
  let count = 0;
  for (const container of containers as Record<string, unknown>[]) {
    for (const key in container) {
      const value = (container[key] ??= '');
      if (typeof value === 'object') containers.push(value);
      if ((count += 1) > MOST_VALUES) throw new RangeError('Too many values.');
    }
  }
  return document.value;
}
