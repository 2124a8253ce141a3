// Starting the YAML parser takes as long as reading a small bank, and many projects have no use for it.
import type * as Yaml from 'yaml';

// eslint-disable-next-line @typescript-eslint/no-require-imports
export const yaml = (): typeof Yaml => require('yaml') as typeof Yaml;
