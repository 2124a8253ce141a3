import { createRequire } from 'node:module';

/** Loads another of our bundles, from beside the running one, so that a start pays only for what it uses. */
export function loadBundle<Exports>(name: string): Exports {
  return createRequire(__filename)(`./${name}.js`) as Exports;
}
