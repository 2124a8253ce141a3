import { rowsAbout, section, split } from '../core/upkeep/splitting';
import { lines, type FileSet } from '../support/repository';
import { ACTIVE, logOf, PROGRESS, RENAME, TECH, trueProject } from './projects';

export const RULE = '.clinerules/bank.md';
export const FOCUS = 'Teach the kettle to whistle.';

const HEADINGS = {
  'memory-bank/productContext.md':
    'Visitors, Night Shift, Reception, Canteen, Cleaners, Meetings, Suppliers, Surveys',
  'memory-bank/systemPatterns.md':
    'Boiling, Descaling, Whistles, Queues, Floors, Sensors, Retries, Caching, Alarms, Rotas, Billing, Refunds, Reports, Exports, Search, Audit Trail, Time Zones, Translations',
  [TECH]:
    'Database, Migrations, Logging, Metrics, Deployment, Backups, Firmware, Bluetooth, Certificates, Email, Fonts, Linting, Releases, Staging',
};

export const SECTIONS = Object.values(HEADINGS).flatMap((headings) => headings.split(', '));

function pageOf(headings: string): string {
  const sections = headings.split(', ').flatMap((heading, at) => {
    const name = heading.toLowerCase().replace(' ', '');
    const opening = `- **${heading} limits**: set for each floor.`;
    return [`## ${heading}`, '', opening, ...rowsAbout(name, 3 + (at % 5) * 2), ''];
  });
  return lines('# Notes', '', '## Goals and Constraints', '', '- Tea, on time.', '', ...sections);
}

/** Forty sections of description, an old log, and a rule that asks for every file. Archiving cannot make it fit. */
export const overgrownProject = (more: FileSet = {}) =>
  trueProject({
    ...Object.fromEntries(Object.entries(HEADINGS).map(([path, names]) => [path, pageOf(names)])),
    [ACTIVE]: lines('# Active', '', '## Current Focus', '', FOCUS, '', '## Next Steps', '', '- [ ] Buy cups'),
    [PROGRESS]: logOf(40),
    [RULE]: 'Read ALL files in memory-bank/ at the start of every task.\n',
    '.memorybank.json': '{ "budget": 2000 }',
    ...more,
  });

export const BILLING = 'memory-bank/topics/billing.md';

/** Two topics, of which one names a file that was renamed after the split. */
export async function splitProject() {
  const billing = Array.from(
    { length: 20 },
    (_, floor) => `- Floor ${floor} pays for the tea that it has had by the end of the month.`,
  );
  const project = trueProject({
    [TECH]: lines(
      ...['# Tech', '', '## Billing', '', 'Sessions are checked in `src/guard.ts`.', '', ...billing, ''],
      ...section('## Routing', 'courier'),
    ),
    'memory-bank/notes.md': '# Notes\n',
  });
  await split(project);
  project.commit();
  project.commit(RENAME);
  return project;
}
