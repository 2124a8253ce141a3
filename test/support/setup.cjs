const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
require('../../scripts/setup/templates.cjs');

// No test may see or change the settings of whoever runs it.
const scratch = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'mb-test-')));
const home = path.join(scratch, 'home');
fs.mkdirSync(home);
// Each commit would start one more process to look for housekeeping.
fs.writeFileSync(path.join(home, '.gitconfig'), '[maintenance]\n\tauto = false\n');
for (const name of Object.keys(process.env)) {
  if (/^(GIT_|GITHUB_STEP_SUMMARY|XDG_|MEMORY_BANK_|NODE_)/.test(name)) delete process.env[name];
}
Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  LOCALAPPDATA: path.join(home, 'AppData', 'Local'),
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CEILING_DIRECTORIES: scratch,
  TEST_SCRATCH: scratch,
});
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
