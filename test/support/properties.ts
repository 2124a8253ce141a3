/** Seeded and quick as a test. `npm run fuzz` sets the variables, for new seeds and many more runs. */
export function runs(seed: number, count: number) {
  const { FUZZ_SEED, FUZZ_FACTOR } = process.env;
  return { seed: Number(FUZZ_SEED ?? seed), numRuns: count * Number(FUZZ_FACTOR ?? 1) };
}
