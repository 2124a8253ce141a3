import fs from 'node:fs';
import path from 'node:path';
import { cacheFolder, removeFolder } from '../setup/locations.mjs';
import { npm } from '../setup/programs.mjs';

const system = `${process.platform}-${process.arch}`;

/** Each client is one native program, in a package that its maker publishes for each system. */
const CLIENTS = {
  cline: { name: `@cline/cli-${system}`, version: '3.0.76', program: 'bin/cline' },
  opencode: { name: `opencode-${system}`, version: '1.19.5', program: 'bin/opencode' },
  claude: { name: `@anthropic-ai/claude-code-${system}`, version: '2.1.358', program: 'claude' },
};

function obtainClient(client, { name, version, program }) {
  const prefix = cacheFolder(`${client}-${version}`);
  const finished = path.join(prefix, '.installed');
  if (!fs.existsSync(finished)) {
    console.log(`Installing ${name}@${version} in ${prefix}…`);
    removeFolder(prefix);
    fs.mkdirSync(prefix, { recursive: true });
    const flags = ['--ignore-scripts', '--loglevel=error', '--prefix', prefix];
    npm(['install', ...flags, `${name}@${version}`], { cwd: prefix });
    fs.writeFileSync(finished, '');
  }
  return path.join(prefix, 'node_modules', name, program);
}

/** The path of each client's program. A client that the user has installed is never used. */
export function obtainClients() {
  if (process.platform === 'win32') throw new Error('The client tests need Linux or macOS.');
  return Object.fromEntries(Object.entries(CLIENTS).map(([name, pin]) => [name, obtainClient(name, pin)]));
}
