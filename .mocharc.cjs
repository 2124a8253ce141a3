const os = require('node:os');

module.exports = {
  require: ['tsx/cjs', 'test/support/setup.cjs'],
  spec: ['test/{core,node,workflows,cli,hooks,mcp,extension,upgrade,docs,scripts}/**/*.test.ts'],
  parallel: true,
  // One more than the cores, since the tests often wait for the disk.
  jobs: os.availableParallelism() + 1,
  timeout: 180_000,
  failZero: true,
  forbidOnly: true,
};
