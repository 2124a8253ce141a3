import assert from 'node:assert/strict';
import { findBanks } from '../../../../src/core/bank/discovery';
import { inEnglish } from '../../../../src/core/base/message';
import { hoverAt } from '../../../../src/core/recall/navigation/hover';
import { openProject } from '../../../../src/node/project';
import { expectFindings } from '../../../support/expectations';
import { lines, source } from '../../../support/repository';

const INDEX = 'memory-bank/MEMORY.md';

describe('the routes of an indexed bank', () => {
  it('must lead to a page whatever their words say, and have one finding each', async () => {
    const { repository, findings } = await expectFindings('stale-path', {
      history: [
        { 'src/cart.ts': source('cart'), 'memory-bank/details/tax.md': '# Tax\n' },
        { 'memory-bank/details/tax.md': null },
      ],
      bank: {
        [INDEX]: lines(
          '# Memory',
          '- Stack: `details/tech.md`',
          '- Tax: `«details/tax.md»`',
          '- Future refunds: `«details/refunds.md»`',
          '- Reviews: `details/reviews/*.md`',
          '- [ ] Write `details/parcels.md`',
        ),
        'memory-bank/details/tech.md': '# Tech\n',
      },
    });
    assert.match(findings[0].text, /was deleted/);
    assert.equal(findings[1].text, 'This leads the agent to details/refunds.md, which does not exist.');

    const project = openProject(repository.root);
    const [bank] = await findBanks(project);
    const document = bank.files.find(({ path }) => path === INDEX)!.document!;
    const page = { pageSet: bank, home: '', path: INDEX, role: 'active' as const, document };
    const hover = await hoverAt(project, page, document.text.indexOf('refunds.md'));
    assert.deepEqual(
      hover?.remarks.map(({ text }) => inEnglish(text)),
      ['details/refunds.md is not in the project.'],
    );
  });
});
