import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { Folder } from './repository';

/** Runs `mb`, which kills itself as soon as the file has appeared or gone. */
export function killedAt(cli: string, project: Folder, file: string, ...args: string[]) {
  const preload = new Folder({
    'stop.js': `
      const fs = require('fs');
      const isThere = () => fs.existsSync(${JSON.stringify(project.path(file))});
      const wasThere = isThere();
      for (const name of ['linkSync', 'unlinkSync']) {
        const real = fs[name];
        fs[name] = (...args) => {
          real(...args);
          if (isThere() !== wasThere) process.kill(process.pid, 'SIGKILL');
        };
      }`,
  }).path('stop.js');
  const wasThere = project.has(file);
  const { status, stderr } = spawnSync(process.execPath, ['-r', preload, cli, ...args], {
    cwd: project.root,
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    encoding: 'utf8',
  });
  assert.ok(status !== 0 && project.has(file) !== wasThere, stderr);
}
