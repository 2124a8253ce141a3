import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { BANK, RULE } from './bank.mjs';

const DAY = 24 * 60 * 60 * 1000;

function manifest({ react, scripts }) {
  const fields = {
    name: 'tidepool',
    private: true,
    description: 'Shows when the tide is low enough for rock-pooling.',
    scripts: { dev: 'vite', build: 'vite build', ...scripts },
    dependencies: { express: '^4.21.0', react, 'react-dom': react },
    devDependencies: { vite: '^6.0.0' },
  };
  return `${JSON.stringify(fields, null, 2)}\n`;
}

const GUARD = `import type { NextFunction, Request, Response } from 'express';

const sessions = new Set<string>();

export function signIn(token: string): void {
  sessions.add(token);
}

export function requireSession(request: Request, response: Response, next: NextFunction): void {
  if (sessions.has(request.get('x-session') ?? '')) next();
  else response.sendStatus(401);
}
`;

export const FIRST_VERSION = {
  '.gitignore': 'node_modules/\n',
  'README.md': '# Tidepool\n\nShows when the tide is low enough for rock-pooling.\n',
  'package.json': manifest({ react: '^18.3.0', scripts: { seed: 'node src/seed.js' } }),
  'src/guard.ts': GUARD,
  'src/seed.js': "console.log('Loaded 3 stations.');\n",
  'src/tides/cache.ts': 'export const weekOfPredictions = new Map<string, number[]>();\n',
  'src/tides/predict.ts': `export function heightAt(hour: number, waves: { size: number; speed: number }[]): number {
  return waves.reduce((sum, wave) => sum + wave.size * Math.cos(wave.speed * hour), 0);
}
`,
};

const FEATURES = [
  ['Draw the height curve', 'Curve'],
  ['Shade the safe window', 'SafeWindow'],
  ['Show sunrise and sunset', 'Daylight'],
  ['List nearby stations', 'Nearby'],
  ['Remember favourite beaches', 'Favourites'],
  ['Warn before the tide turns', 'Warning'],
  ['Show the phase of the moon', 'Moon'],
  ['Offer feet as well as metres', 'Units'],
  ['Add a view for the whole week', 'Week'],
  ['Print a day plan', 'DayPlan'],
].map(([subject, name]) => [
  subject,
  {
    [`src/views/${name}.tsx`]: `export function ${name}() {\n  return <section aria-label="${name}" />;\n}\n`,
  },
]);

/** A subject and the files that it writes; null deletes. */
const HISTORY = [
  ['Predict the tide for one station', FIRST_VERSION],
  [
    'Start a memory bank',
    {
      ...BANK,
      ...RULE,
    },
  ],
  ...FEATURES.slice(0, 2),
  [
    'Record the chart, and try Cursor',
    {
      'memory-bank/progress.md': BANK['memory-bank/progress.md'].replace(
        '- [x] Signing in\n',
        '- [x] Signing in\n- [x] A curve of the height through the day, with the safe window shaded\n',
      ),
      '.cursor/rules/memory-bank.mdc':
        '---\nalwaysApply: false\n---\n\nRead every file in `memory-bank/` before you start a task.\n',
    },
  ],
  ...FEATURES.slice(2, 4),
  ['Move the session check into auth', { 'src/guard.ts': null, 'src/auth/gate.ts': GUARD }],
  ['Drop the prediction cache', { 'src/tides/cache.ts': null }],
  ...FEATURES.slice(4),
  [
    'Move to React 19 and ship the stations',
    { 'package.json': manifest({ react: '^19.0.0' }), 'src/seed.js': null },
  ],
];

/** Creates an invented project and returns its folder. With the usual history, its bank has gone stale. */
export function createSampleProject(parent, history = HISTORY) {
  const root = path.join(parent, 'tidepool');
  fs.mkdirSync(root);
  // The user's own hooks, signing key and ignore rules have no part in an invented history.
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'))),
    GIT_CONFIG_GLOBAL: path.join(parent, 'no-config'),
    GIT_CONFIG_NOSYSTEM: '1',
  };
  const git = (args, date) =>
    execFileSync('git', ['-c', 'user.name=Sample', '-c', 'user.email=sample@example.invalid', ...args], {
      cwd: root,
      env: { ...env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
      stdio: 'pipe',
    });

  git(['init', '--initial-branch=main']);
  history.forEach(([subject, files], step) => {
    for (const [name, text] of Object.entries(files)) {
      const file = path.join(root, name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      if (text === null) fs.rmSync(file);
      else fs.writeFileSync(file, text);
    }
    const daysAgo = 3 * (history.length - step);
    git(['add', '--all', '--force']);
    git(['commit', '--message', subject], new Date(Date.now() - daysAgo * DAY).toISOString());
  });
  return root;
}
