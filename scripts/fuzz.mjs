// npm run fuzz -- [--seed N] [--factor N]
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { installAndBuild } from './setup/build.mjs';
import { CHECKOUT } from './setup/locations.mjs';
import { main, run } from './setup/programs.mjs';

await main(() => {
  const { seed, factor } = parseArgs({
    options: {
      seed: { type: 'string', default: String(Date.now() % 2 ** 31) },
      factor: { type: 'string', default: '20' },
    },
  }).values;
  if (!/^\d+$/.test(seed) || !/^[1-9]\d*$/.test(factor))
    throw new Error('--seed and --factor take whole numbers.');
  installAndBuild();
  const files = fs
    .readdirSync(path.join(CHECKOUT, 'test'), { recursive: true })
    .map((name) => path.join('test', name))
    .filter((file) => file.endsWith('.test.ts'))
    .filter((file) => fs.readFileSync(path.join(CHECKOUT, file), 'utf8').includes('support/properties'));
  console.log(`To repeat this run: npm run fuzz -- --seed ${seed} --factor ${factor}`);
  const mocha = [path.join('node_modules', 'mocha', 'bin', 'mocha.js'), '--no-config', '--timeout', '0'];
  run(
    process.execPath,
    [...mocha, '--require', 'tsx/cjs', '--require', './test/support/setup.cjs', ...files],
    {
      env: { ...process.env, FUZZ_SEED: seed, FUZZ_FACTOR: factor },
    },
  );
});
