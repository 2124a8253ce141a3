import fs from 'node:fs';
import path from 'node:path';
import { cacheFolder, removeFolder } from '../setup/locations.mjs';
import { npm } from '../setup/programs.mjs';

const system = `${process.platform}-${process.arch}`;

const processor = process.arch === 'arm64' ? 'aarch64' : 'x86_64';
const target = `${processor}-${process.platform === 'darwin' ? 'apple-darwin' : 'unknown-linux-musl'}`;

/** Each comes from its maker. All but Gemini's are one native program, in a package for each system. */
const CLIENTS = {
  cline: { name: `@cline/cli-${system}`, version: '3.0.76', program: 'bin/cline' },
  opencode: { name: `opencode-${system}`, version: '1.19.5', program: 'bin/opencode' },
  claude: { name: `@anthropic-ai/claude-code-${system}`, version: '2.1.358', program: 'claude' },
};

/** Only the full run has these. */
const FURTHER_CLIENTS = {
  codex: { name: '@openai/codex', version: `0.177.4-${system}`, program: `vendor/${target}/bin/codex` },
  gemini: { name: '@google/gemini-cli', version: '0.72.0', program: 'bundle/gemini.js' },
  copilot: { name: `@github/copilot-${system}`, version: '1.0.102', program: 'copilot' },
  kilo: { name: `@kilocode/cli-${system}`, version: '7.7.9', program: 'bin/kilo' },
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
export function obtainClients({ further = false } = {}) {
  if (process.platform === 'win32') throw new Error('The client tests need Linux or macOS.');
  const pins = Object.entries(further ? FURTHER_CLIENTS : CLIENTS);
  return Object.fromEntries(pins.map(([name, pin]) => [name, obtainClient(name, pin)]));
}
