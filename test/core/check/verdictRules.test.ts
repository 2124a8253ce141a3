import assert from 'node:assert/strict';
import { applyEdits } from '../../../src/core/base/edits';
import { SECRET } from '../../support/agentProject';
import { findingsIn, TECH } from '../../support/expectations';
import { lines } from '../../support/repository';
import { depot, PORT, record, SERVER } from '../verdicts/verified';

/** The finding on the statement that says 3000, and the page after each of its fixes. */
async function judged(page: string, answer: object) {
  const project = depot({ [TECH]: page });
  const { refused } = await record(project, {
    on: '3000',
    verdict: 'wrong',
    why: 'It is 8080.',
    evidence: [PORT],
    ...answer,
  });
  assert.deepEqual(refused, []);
  const [finding] = (await findingsIn(project)).filter(({ statement }) => statement);
  assert.ok(finding.fixes.every(({ safe }) => !safe));
  return { ...finding, fixed: finding.fixes.map(({ edits }) => applyEdits(page, edits)) };
}

describe('the rules on verdicts', () => {
  it('warn of a wrong statement with the reason and the line that contradicts it', async () => {
    const { rule, severity, line, column, text, related } = await judged('# Tech\n\n- Port 3000\n', {});
    assert.deepEqual(
      [rule, severity, line, column, text],
      ['wrong-statement', 'warning', 3, 3, 'The code contradicts this (src/server.ts:14): It is 8080.'],
    );
    assert.deepEqual(related, [{ file: SERVER, line: 14, column: 3, endLine: 14, endColumn: 19 }]);
  });

  it('warn of a step that is built, and offer to tick it', async () => {
    const { rule, text, fixed } = await judged('- [ ] Leave port 3000\n', { verdict: 'done' });
    assert.deepEqual([rule, fixed], ['wrong-statement', ['- [x] Leave port 3000\n']]);
    assert.match(text, /built already/);
  });

  it('only hint at a statement for which nothing was found', async () => {
    const { rule, severity } = await judged('- A proxy is on 3000\n', {
      verdict: 'unsupported',
      evidence: [{ absent: 'proxy' }],
    });
    assert.deepEqual([rule, severity], ['unsupported-statement', 'info']);
  });

  it('only hint at a half-true statement, with its evidence and its proposed wording', async () => {
    const { rule, severity, related, fixed } = await judged('- Ports 3000 and 80\n', {
      verdict: 'doubtful',
      replacement: 'Port 80',
    });
    assert.deepEqual(
      [rule, severity, related.length, fixed],
      ['unsupported-statement', 'info', 1, ['- Port 80\n']],
    );
  });

  it('fit the proposed wording to its place', async () => {
    for (const [page, replacement] of [
      ['1. Port 3000 <!-- checked -->\r\n   - by TCP\r\n', '- Port\n8080'],
      ['- [x] Port 3000\n', 'Port 8080'],
      ['|a|b|\n|-|-|\n| Port | 3000 |\n', '| Port | 8080 |'],
      ['```\nsrc/\n└── server.ts # on 3000\n```\n', '└── server.ts # on 8080'],
      ['```ini\r\nhost=a\r\nport=3000\r\n```\r\n', 'host=a\nport=8080'],
    ])
      assert.deepEqual((await judged(page, { replacement })).fixed, [page.replace('3000', '8080')]);
  });

  it('mark only the lines of a listing that the proposal changes', async () => {
    const { line, endLine } = await judged(lines('```ini', 'host=a', 'port=3000', 'tls=no', '```'), {
      replacement: 'host = a\nport=8080\ntls=no',
    });
    assert.deepEqual([line, endLine], [3, 3]);
  });

  it('offer no wording that would break the page, or replace what the agent did not see or may not touch', async () => {
    for (const [page, replacement] of [
      ['|a|b|\n|-|-|\n| Port | 3000 |\n', 'The port is 8080.'],
      ['Port 3000\n', '# Port 8080'],
      ['Port 3000\n', 'Port 8080 <!-- and more'],
      ['```ini\nport=3000\n```\n', 'port=8080\n```\nMore'],
      [`- Port 3000, token ${SECRET}\n`, 'Port 8080, token [secret]'],
      ['<!-- USER_BLOCK_START -->\n\n- Port 3000\n\n<!-- USER_BLOCK_END -->\n', 'Port 8080'],
    ])
      assert.deepEqual((await judged(page, { replacement })).fixed, [], replacement);
  });
});
