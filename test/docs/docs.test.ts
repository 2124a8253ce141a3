import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import schema from '../../schemas/memorybank.schema.json';
import { AGENTS } from '../../src/core/agents/agents';
import { RULES } from '../../src/core/check/rules/rules';
import { hasAnchor } from '../../src/core/claims/kinds/anchor';
import { parseDocument } from '../../src/core/markdown/parse';
import { LISTED, PLUMBING } from '../../src/cli/help';
import { mb } from '../support/cli';

const root = path.join(__dirname, '../..');
const read = (file: string) => fs.readFileSync(path.join(root, file), 'utf8');
const pages = [
  'README.md',
  'CHANGELOG.md',
  ...fs
    .readdirSync(path.join(root, 'docs'), { recursive: true, encoding: 'utf8' })
    .map((file) => path.join('docs', file)),
].filter((file) => file.endsWith('.md'));

describe('the docs', () => {
  const rules = RULES.map(({ name }) => name).sort();

  it('have a page, a row and a schema entry for each rule, and for no other', () => {
    assert.deepEqual(
      fs
        .readdirSync(path.join(root, 'docs/rules'))
        .map((file) => path.basename(file, '.md'))
        .sort(),
      rules,
    );
    assert.deepEqual(
      [...read('docs/rules.md').matchAll(/^\| \[([\w-]+)\]/gm)].map(([, name]) => name).sort(),
      rules,
    );
    assert.deepEqual(schema.properties.rules.propertyNames.enum.toSorted(), rules);
  });

  it('describe each rule as SARIF does', () => {
    const rows = [...read('docs/rules.md').matchAll(/^\| \[([\w-]+)\]\S+ +\| (.*?) *\|$/gm)];
    assert.deepEqual(
      JSON.parse(read('templates/rule-summaries.json')),
      Object.fromEntries(rows.map(([, name, summary]) => [name, summary])),
    );
  });

  it('have a row for each agent', () => {
    for (const { name } of AGENTS) assert.ok(read('docs/agents.md').includes(`\n| \`${name}\` `), name);
  });

  it('list each setting', () => {
    for (const key of Object.keys(schema.properties).filter((key) => key !== '$schema'))
      assert.ok(read('docs/cli.md').includes(`| \`${key}\``), key);
  });

  it('list each command with its options', async () => {
    const commands = [...Object.values(LISTED).flatMap(Object.keys), ...PLUMBING];
    for (const command of commands) {
      const row = read('docs/cli.md')
        .split('\n')
        .find((line) => new RegExp(`^\\| \`mb ${command}\\b`).test(line));
      assert.ok(row, command);
      for (const [, option] of (await mb(root, command, '--help')).stdout.matchAll(
        /^ {2}(--(?!dry-run)[\w-]+)/gm,
      ))
        assert.ok(row.includes(option), `${command} ${option}`);
    }
  });

  it('list each page in their index', () => {
    for (const page of pages.filter((file) => /^docs[\\/](?!README|rules[\\/])/.test(file)))
      assert.ok(read('docs/README.md').includes(`](${page.slice(5).replaceAll(path.sep, '/')})`), page);
  });

  it('have no dead link', () => {
    for (const page of pages) {
      const { text, blocks } = parseDocument(read(page));
      for (const { start, end } of blocks
        .flatMap(({ spans }) => spans)
        .filter(({ kind }) => kind === 'link')) {
        const [file, anchor] = text.slice(start, end).split('#');
        if (file.includes('://')) continue;
        const target = file === '' ? page : path.join(path.dirname(page), file);
        assert.ok(fs.existsSync(path.join(root, target)), `${page} → ${file}`);
        if (anchor) assert.ok(hasAnchor(parseDocument(read(target)), anchor), `${page} → ${file}#${anchor}`);
      }
    }
  });
});
