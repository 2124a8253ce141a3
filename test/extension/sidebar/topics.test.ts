import assert from 'node:assert/strict';
import { drawOverview } from '../../../src/extension/overview/overview';
import { BILLING, splitProject } from '../../editor/overgrown';
import { ACTIVE, TECH, trueProject } from '../../editor/projects';
import { lines } from '../../support/repository';
import { labels, named, sidebarOn, windowOn } from '../window';

describe('topics', () => {
  it('are one group of the sidebar, which shows their problems', async () => {
    const rows = await sidebarOn((await splitProject()).root);
    assert.deepEqual(labels(rows).slice(10, 13), ['progress.md', 'Topics', 'notes.md']);
    const { badge, children } = named(rows, 'Topics');
    const topics = named(children, 'From techContext.md').children;
    assert.deepEqual(labels(topics), ['billing.md', 'routing.md']);
    assert.deepEqual([badge, topics[0].badge, topics[0].contextValue], ['warning/1', 'warning/1', 'file']);
  });

  it('have cards in the overview, and count for the card of their core page', async () => {
    const { root } = await splitProject();
    const { body, actions } = await drawOverview(await windowOn(root), root, 'memory-bank');
    assert.match(
      body.source,
      /Topics[^]*2 · .* · 1 problem[^]*From techContext\.md[^]*Other pages <span class="quiet">1 ·/,
    );
    assert.match(body.source, /card behind"\s+data-key="file:memory-bank\/techContext\.md"/);
    assert.deepEqual(actions?.get(`file:${TECH}`), actions?.get(`file:${BILLING}`));
  });

  for (const [title, group] of [
    ['Current Focus', 'Current focus'],
    ['Next Steps', 'Next steps'],
  ]) {
    it(`leave no index or link to the archive among the rows of "${title}"`, async () => {
      const page = lines(
        ...[`# ${title}`, '', '[Older entries](archive/old.md) <!-- memory-bank:archive v1 3 -->', ''],
        ...['- Buy cups', '', '## Topics', '', 'Open one. <!-- memory-bank:topics v1 -->', ''],
        '- [Cups](topics/cups.md): mugs',
      );
      const project = trueProject({ [ACTIVE]: page });
      assert.deepEqual(labels(named(await sidebarOn(project.root), group).children), ['Buy cups']);
    });
  }
});
