import assert from 'node:assert/strict';
import { story } from '../core/upkeep/cleaning';
import { mb } from '../support/cli';
import { ACTIVE, TECH } from '../support/expectations';
import { MEMORY } from '../support/otherTools';
import { Folder, lines } from '../support/repository';

const HEADERS = {
  'YAML with a slip': lines('---', 'title: Active: the log', '# Ask Ann', 'tags: [a]', '---'),
  TOML: lines('+++', 'title = "Active"', '+++'),
};
const LOG = lines('', '## Recent changes', '', ...[3, 2, 1].map((day) => `- 2025-03-0${day}: ${story('a')}`));

describe('a header that cannot be read', () => {
  for (const [kind, header] of Object.entries(HEADERS)) {
    it(`stays whole and on top when it is ${kind}`, async () => {
      for (const [page, sign, ...args] of [
        [ACTIVE, 'memory-bank:reviewed', 'reviewed', ACTIVE],
        [ACTIVE, 'memory-bank:archive', 'clean', '--budget', '1', '--yes'],
        [TECH, 'authority:', 'init', '--front-matter', '--agent', 'cline'],
        [MEMORY, '# Memory', 'migrate', '--to', 'indexed'],
      ]) {
        const folder = new Folder({ [ACTIVE]: header + LOG, [TECH]: '# Tech\n' });
        await mb(folder.root, ...args);
        assert.ok(folder.read(page).includes(sign), args[0]);
        assert.equal(folder.read(page === TECH ? ACTIVE : page).slice(0, header.length), header, args[0]);
      }
    });
  }
});
