import assert from 'node:assert/strict';
import { SECRET } from './agentProject';
import { ACTIVE, PROGRESS, TECH } from './expectations';
import { lines, Repository, source } from './repository';

/** Only its column makes this one a secret, wherever else it stands. */
export const IN_COLUMN = ['Xk29vLq8', 'Zr7wQ1'].join('');
/** Markdown takes a part of this one for emphasis. */
const IN_COMMAND = ['Hb7n3Rt', 'Wp5m9Kd'].join('*');
const KEY_ROW = 'Tq8Lm3Vz+Kp4/Wn7Rb2Hd6Jc9Fs5Gy1Ua0Ne8Xo3Zi7Qk2Mv6Bt4Lw9Cr5Dh1Pj+a/';
const edge = (word: string) => `-----${word} PRIVATE ${'KEY'}-----`;

const oldEntries = Array.from({ length: 30 }, (_, at) => [
  `### 2020-01-${String(at + 1).padStart(2, '0')}`,
  '',
  `- Finished trial ${at} of the gauge in hard water, signed in with ${IN_COLUMN}, and wrote the result down.`,
  '',
]).flat();

/** A project with secrets wherever something is quoted from: pages, headings, tags, scripts and commits. */
export function projectWithSecrets(): Repository {
  const project = new Repository({
    'package.json': JSON.stringify({ scripts: { seed: `seed ${IN_COLUMN} ${SECRET}` } }),
    'src/guard.ts': source('guard'),
    'src/timer.ts': source('timer'),
    [`src/${IN_COLUMN}.ts`]: `export function ${IN_COLUMN}() {}\n`,
    [ACTIVE]: lines(
      ...['# Active', '', `## Current Focus: sign in with ${IN_COLUMN}`, ''],
      `Try \`mysql -p${IN_COMMAND}\` against \`src/guard.ts\`, or ${IN_COLUMN}.`,
      ...['', '## Next Steps', '', `- [ ] Rotate ${IN_COLUMN} and ${SECRET} on the staging hosts`],
      `- [ ] ${'Descale the kettle. '.repeat(14)}Then use ${IN_COLUMN} again.`,
      `- ❓ Is ${IN_COLUMN} still in use?`,
    ),
    [TECH]: lines(
      ...['---', `tags: [${IN_COLUMN}]`, `authority: ${IN_COLUMN}`, '---', '# Tech', ''],
      `- Boiling is timed in \`src/timer.ts\`, and seeded by \`npm run seed\`.`,
      `- See \`src/${IN_COLUMN}.ts\` and \`${IN_COLUMN}()\`, and run \`npm run ${IN_COLUMN}\`.`,
      ...['', `## Hosts (${SECRET})`, '', '| Host | Code | Password |', '|-|-|-|'],
      ...['a', 'b', 'c', 'd'].map((host) => `| ${host} | none | none |`),
      `| db | \`src/Timer.ts\` | ${IN_COLUMN} |`,
      ...['', '```', edge('BEGIN'), KEY_ROW, KEY_ROW.toUpperCase(), edge('END'), '```'],
    ),
    [PROGRESS]: lines(
      ...['# Progress', '', '## Done', '', `- [x] Rotate ${IN_COLUMN} and ${SECRET} on the staging hosts`],
      ...['', '## Log', '', ...oldEntries],
    ),
  });
  project.commit({ 'src/guard.ts': null, [`src/${IN_COLUMN}.ts`]: null }, `Drop the guard, using ${SECRET}`);
  project.commit({ 'src/timer.ts': source('clock') }, `${'Time the boil. '.repeat(4)}Uses ${SECRET}`);
  project.commit({ 'src/timer.ts': source('timer') }, `Sign in with ${IN_COLUMN}`);
  return project;
}

/** Not even six of a secret's characters in a row, in any case. */
export function assertNoSecret(output: string, name: string): void {
  const shown = output.toLowerCase();
  for (const secret of [IN_COLUMN, IN_COMMAND, SECRET.slice(4), KEY_ROW])
    for (let at = 0; at + 6 <= secret.length; at++) {
      const place = shown.indexOf(secret.slice(at, at + 6).toLowerCase());
      assert.ok(place < 0, `${name} shows a secret: ${output.slice(Math.max(0, place - 100), place + 50)}`);
    }
}
