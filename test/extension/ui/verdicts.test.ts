import assert from 'node:assert/strict';
import MarkdownIt from 'markdown-it';
import { LEDGER } from '../../../src/core/verdicts/places';
import { verdictMarkdown } from '../../../src/extension/ui/verdicts';
import { assessmentOf, depot, holds, PORT, record, SERVER, serverWith } from '../../core/verdicts/verified';
import { SECRET } from '../../support/agentProject';
import { lines, type Folder } from '../../support/repository';

const renderer = new MarkdownIt({ html: true, linkify: true });

async function hoverOn(project: Folder, words: string) {
  const assessment = await assessmentOf(project, words);
  return renderer.render(verdictMarkdown(assessment, ({ path, line = 1 }) => `/${path}#L${line}`));
}

describe("a statement's hover", () => {
  it('says that it is not verified yet', async () => {
    assert.match(await hoverOn(depot(), '8080'), /Not verified yet.*Verify Memory Bank/);
  });

  it('gives the verdict, its day and a link to each piece of evidence', async () => {
    const project = depot();
    await record(project, holds('8080', PORT, { path: 'src/queue.ts' }, { absent: 'proxy' }));
    const today = new Date().toLocaleDateString('en', { dateStyle: 'medium' });
    assert.equal(
      await hoverOn(project, '8080'),
      lines(
        `<p><strong>Verified</strong> · On ${today} an agent cited this code, which is still there.</p>`,
        '<ul>',
        '<li><a href="/src/server.ts#L14">src/server.ts:14</a> <code>app.listen(8080)</code></li>',
        '<li><a href="/src/queue.ts#L1">src/queue.ts</a></li>',
        '<li>No source file has &quot;proxy&quot;.</li>',
        '</ul>',
      ),
    );
  });

  it('gives the reason while the verdict counts, and then the line that is gone', async () => {
    const project = depot();
    await record(project, { on: 'Parcels', verdict: 'wrong', why: 'They are served.', evidence: [PORT] });
    assert.match(await hoverOn(project, 'Parcels'), /Wrong.*\n<p>They are served\./);
    project.write({ [SERVER]: serverWith() });
    const changed = await hoverOn(project, 'Parcels');
    assert.match(changed, /Due again[^]*no longer has the line that was cited\. <code>app\.listen/);
    assert.doesNotMatch(changed, /They are served/);
  });

  it("shows a stranger's ledger as words, and masks its secrets", async () => {
    const project = depot();
    const { id } = (await assessmentOf(project, '8080')).statement;
    const markup = `[a](command:x) <img src=x> \`\` www.example.com\n# ![i](https://example.com/i) \u202e${SECRET}`;
    const evidence = [{ path: SERVER, quote: `\` ${markup}` }, { absent: '[b](command:y) <b>' }];
    const shown = async (...cited: object[]) => {
      const entry = { time: '2025-03-02T12:00:00.000Z', id, verdict: 'holds', why: markup, evidence: cited };
      project.write({ [`${LEDGER}/a.jsonl`]: lines('{"version":1}', JSON.stringify(entry)) });
      return hoverOn(project, '8080');
    };
    for (const html of [await shown(PORT), await shown(...evidence)]) {
      assert.match(html, /\[a\]\(command:x\).*\[secret\]/);
      assert.ok(!html.includes(SECRET) && !html.includes('\u202e'));
      assert.doesNotMatch(html, /<(?!\/|(?:p|strong|ul|li|code)>|a href="\/src\/server\.ts#)/);
    }
  });
});
