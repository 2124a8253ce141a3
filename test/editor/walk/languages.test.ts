import { RENAME, trueProject } from '../projects';
import { Workbench } from './workbench';

const LANGUAGES = {
  ja: {
    name: /^メモリバンク/,
    command: '概要を表示',
    heading: 'タイムライン',
    row: /^1 行が誤っています。 修正…/,
    review: { command: '指摘をレビュー', button: 'エージェントに依頼' },
    problem: /に名前が変更されました/,
  },
  'zh-cn': {
    name: /^记忆库/,
    command: '显示概览',
    heading: '时间线',
    row: /^1 行有误。 修复…/,
    review: { command: '审阅问题', button: '交给智能体' },
    problem: /中重命名为 src\/auth\/gate\.ts/,
  },
};

for (const [locale, words] of Object.entries(LANGUAGES)) {
  describe(`an editor in ${locale}`, () => {
    const editor = new Workbench(() => ({ folder: trueProject(RENAME).root, locale }));

    it('has its views, commands and diagnostics in that language', async () => {
      await editor.openSidebar(words.name);
      await editor.row(words.row).waitFor();
      await editor.command(words.command);
      await editor.overview.getByRole('heading', { name: words.heading }).waitFor();
      await editor.page.locator('[id="status.problems"]').click();
      await editor.problem(words.problem).waitFor();
      await editor.screenshot(`language-${locale}`);
    });

    it('reviews findings in that language', async () => {
      await editor.page.locator('.tab.active .codicon-close').click();
      await editor.page.locator('.tab').waitFor({ state: 'detached' });
      await editor.command(words.review.command);
      await editor.overview.getByRole('button', { name: words.review.button }).waitFor();
      await editor.screenshot(`review-${locale}`);
    });
  });
}
