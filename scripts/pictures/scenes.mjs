// What the pictures show. Each scene or frame starts where the one before it ended.
import fs from 'node:fs';
import path from 'node:path';
import { growBank } from '../sample/growth.mjs';
import { answerTo } from '../sample/stories.mjs';

const row = (page, name) => page.locator('.sidebar').getByRole('treeitem', { name }).first();
const webview = (page) => page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
const moveAside = (page) => page.mouse.move(24, 400);

async function command(page, title) {
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(`>${title}`);
  await page.locator('.quick-input-list .monaco-list-row', { hasText: title }).first().click();
}

async function openSidebar(page) {
  await page.locator('.statusbar-item[id$="memory-bank-keeper.status"]').waitFor();
  await page
    .locator('.activitybar')
    .getByRole('tab', { name: /^Memory Bank/ })
    .click();
  await row(page, /^Loaded, by/).waitFor();
}

async function openPage(page, name) {
  await row(page, name).click();
  // The colours of Markdown arrive after the text.
  await page.locator('.view-line .mtkb').first().waitFor();
}

export const SCENES = {
  async overview({ page }) {
    await openSidebar(page);
    await command(page, 'Memory Bank: Show Overview');
    await webview(page).getByRole('heading', { name: 'Timeline' }).waitFor({ state: 'attached' });
    await moveAside(page);
  },
  async problems({ page }) {
    await command(page, 'View: Close All Editors');
    await openPage(page, /^techContext/);
    await page.locator('.squiggly-warning').first().waitFor();
    await page.locator('.view-line').getByText('src/guard.ts').first().hover({ force: true });
    await page
      .locator('.monaco-hover')
      .getByText(/It is now/)
      .waitFor();
    await page
      .locator('.monaco-hover')
      .getByText(/^Quick Fix/)
      .waitFor();
  },
  async review({ page }) {
    await row(page, /lines are wrong/).click();
    await webview(page).locator('.exhibit').first().waitFor();
    await moveAside(page);
  },
  async agents({ page }) {
    await command(page, 'View: Close All Editors');
    await row(page, /^Loaded/).click();
    await row(page, /^Cursor/).click();
    await page.locator('.tab.active', { hasText: '.mdc' }).waitFor();
    await row(page, /^Cursor/).hover();
  },
  async update({ page }) {
    await row(page, /^Loaded/).click();
    await command(page, 'Memory Bank: Update Memory Bank');
    await page.getByPlaceholder(/Untick/).waitFor();
    await page.locator('.monaco-diff-editor .line-insert').first().waitFor({ state: 'attached' });
    await moveAside(page);
  },
  async split({ page }, folder) {
    await page.keyboard.press('Escape');
    await page.setViewportSize({ width: 1280, height: 980 });
    growBank(folder);
    await row(page, /^Small.* of 650/).waitFor();
    await command(page, 'Memory Bank: Compact Memory Bank');
    await webview(page).getByRole('button', { name: 'Split the Bank' }).waitFor();
    await moveAside(page);
  },
};

/** Has a script answer in place of the user's agent. */
async function verify({ page, readClipboard }, folder) {
  await row(page, 'Never verified.').click();
  await page.locator('.notification-toast', { hasText: 'Copied the request' }).waitFor();
  fs.writeFileSync(path.join(folder, '.memory-bank-keeper', 'answer.json'), answerTo(await readClipboard()));
  await page.locator('.notification-toast', { hasText: '1 wrong' }).waitFor();
  await command(page, 'Notifications: Clear All Notifications');
  await row(page, /^Your agent's changes/).hover();
  await page.locator('.sidebar').getByRole('button', { name: 'Dismiss' }).click();
  await row(page, /^Your agent's changes/).waitFor({ state: 'detached' });
}

export const FRAMES = [
  {
    seconds: 3,
    async arrange(window, folder) {
      const { page } = window;
      await openSidebar(page);
      await verify(window, folder);
      await openPage(page, /^techContext/);
      await page.locator('.squiggly-warning').first().waitFor();
      await row(page, '1 line is wrong.').hover();
    },
  },
  {
    seconds: 5,
    async arrange({ page }) {
      await row(page, '1 line is wrong.').click();
      await webview(page).getByText('app.listen(8080);').waitFor();
      await webview(page).locator('h1:focus').waitFor();
    },
  },
  {
    seconds: 2,
    async arrange({ page }) {
      await page.keyboard.press('Enter');
      await webview(page).getByText('1 fixed').waitFor();
    },
  },
  {
    seconds: 4,
    async arrange({ page }) {
      await page.keyboard.press('w');
      await webview(page).getByText('Your decisions are written').waitFor();
      await row(page, '1 line is wrong.').waitFor({ state: 'detached' });
      await page.keyboard.press('Escape');
      await page.locator('.view-line', { hasText: '8080' }).waitFor();
    },
  },
];
