import fs from 'node:fs';
import path from 'node:path';

const QUIET_SETTINGS = {
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.openRepositoryInParentFolders': 'never',
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'security.workspace.trust.startupPrompt': 'always',
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'window.dialogStyle': 'custom',
  'workbench.colorTheme': 'Dark Modern',
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
};

/** For tests: without a graphics card, whatever moves on screen keeps a core busy. */
export const THRIFTY_SETTINGS = {
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  // A tooltip would also lie over the next row that is to be clicked.
  'workbench.hover.delay': 600_000,
  'workbench.reduceMotion': 'on',
};

/** Makes an editor profile in `folder` with only the extension folders `standIns`. Returns the flags that select it. */
export function createProfile(folder, { settings, standIns = [], locale }) {
  for (const source of standIns) {
    fs.cpSync(source, path.join(folder, 'extensions', path.basename(source)), { recursive: true });
  }
  const data = path.join(folder, 'data');
  fs.mkdirSync(path.join(data, 'User'), { recursive: true });
  fs.writeFileSync(
    path.join(data, 'User', 'settings.json'),
    JSON.stringify({ ...QUIET_SETTINGS, ...settings }, null, 2),
  );
  return [
    `--user-data-dir=${data}`,
    `--extensions-dir=${path.join(folder, 'extensions')}`,
    ...(locale ? [`--locale=${locale}`] : []),
  ];
}

/** An empty language pack. The editor's own words stay English, and an extension gets its translations. */
export function addLanguage(folder, locale) {
  const words = path.join(folder, 'main.i18n.json');
  fs.writeFileSync(words, JSON.stringify({ contents: {} }));
  const pack = {
    hash: 'empty',
    extensions: [{ extensionIdentifier: { id: 'test.language' }, version: '0.0.1' }],
    translations: { vscode: words },
  };
  fs.writeFileSync(path.join(folder, 'data', 'languagepacks.json'), JSON.stringify({ [locale]: pack }));
}

/** Without what an editor's terminal sets, which would send commands to that editor. */
export function editorEnvironment() {
  const inherited = /^(VSCODE_|ELECTRON_|CODE_SERVER_|(PORT|PASSWORD|HASHED_PASSWORD)$)/;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));
}
