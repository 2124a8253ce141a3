import path from 'node:path';

/** The editor calls this inside the extension host. */
export async function run(): Promise<void> {
  const { default: Mocha } = await import('mocha');
  const mocha = new Mocha({
    reporter: process.env.TEST_REPORTER,
    grep: process.env.TEST_GREP,
    timeout: 120_000,
    slow: 3000,
    failZero: true,
    forbidOnly: true,
    color: false,
  });
  mocha.addFile(path.join(__dirname, 'tests.js'));
  const failures = await new Promise<number>((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} tests failed.`);
}
