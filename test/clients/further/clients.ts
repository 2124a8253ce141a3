import fs from 'node:fs';
import path from 'node:path';
import { confinedTo, opencode, PROGRAMS, type BasicClient } from '../clients';

export const codex: BasicClient = {
  name: 'codex',
  async connect(user, url) {
    const settings = `
      # A model that it knows gets the tool for patches.
      model = "gpt-5.5"
      model_provider = "stand"
      check_for_update_on_startup = false
      allow_login_shell = false
      analytics.enabled = false
      feedback.enabled = false
      otel.metrics_exporter = "none"
      features = { plugins = false, apps = false, shell_snapshot = false }
      model_providers.stand = { name = "stand", base_url = "${url}/v1", wire_api = "responses" }
      projects.${JSON.stringify(user.project.root)}.trust_level = "trusted"
    `;
    user.home.write({ '.codex/config.toml': settings });
    return confinedTo(url);
  },
  // The first flag stands for the user's review of our hooks. Its own sandbox cannot start on every system.
  args: (prompt) => ['exec', '--dangerously-bypass-hook-trust', '--sandbox', 'danger-full-access', prompt],
  edit(file, from, to) {
    const [before, after] = [`-${from}`, to.replace(/^/gm, '+')];
    const patch = `*** Begin Patch\n*** Update File: ${file}\n@@\n${before}\n${after}\n*** End Patch`;
    return [{ tool: 'apply_patch', input: patch }];
  },
  shell: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
};

export const gemini: BasicClient = {
  name: 'gemini',
  async connect(user, url) {
    const settings = {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
      tools: { useRipgrep: false },
    };
    user.home.write({
      '.gemini/settings.json': JSON.stringify(settings),
      '.gemini/trustedFolders.json': JSON.stringify({ [user.project.root]: 'TRUST_FOLDER' }),
    });
    return {
      GEMINI_API_KEY: 'none',
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_CLI_NO_RELAUNCH: 'true',
      ...confinedTo(url),
    };
  },
  args: (prompt) => ['--model', 'm', '--approval-mode', 'yolo', '--prompt', prompt],
  edit: (file_path, old_string, new_string) => [
    { tool: 'replace', input: { file_path, old_string, new_string, instruction: 'Change it' } },
  ],
  shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
};

export const copilot: BasicClient = {
  name: 'copilot',
  async connect(_user, url) {
    // It would unpack itself into each new home folder.
    const unpacked = path.join(path.dirname(PROGRAMS.copilot), 'unpacked');
    fs.mkdirSync(unpacked, { recursive: true });
    return {
      COPILOT_PKG_CACHE_HOME: unpacked,
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_MODEL: 'm',
      // What the user would otherwise approve at a prompt: the folder and the tools.
      COPILOT_ALLOW_ALL: 'true',
      ...confinedTo(url),
    };
  },
  args: (prompt) => ['--prompt', prompt],
  edit: (file, old_str, new_str) => [{ tool: 'edit', input: { path: file, old_str, new_str } }],
  shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
};

export const kilo: BasicClient = {
  ...opencode,
  name: 'kilo',
  async connect(user, url) {
    const inherited = Object.entries(await opencode.connect(user, url));
    // With its own provider on, it would ask that for a list of models.
    const settings = { enabled_providers: ['stand'], snapshot: false };
    user.home.write({ '.config/kilo/kilo.json': JSON.stringify(settings) });
    return {
      ...Object.fromEntries(inherited.map(([name, value]) => [name.replace('OPENCODE', 'KILO'), value])),
      KILO_TELEMETRY_LEVEL: 'off',
      KILO_DISABLE_SESSION_INGEST: '1',
    };
  },
  args: (prompt) => ['run', '--auto', prompt],
};
