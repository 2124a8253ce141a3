// Regenerates the icon, and the pictures of the README and the walkthrough.
import fs from 'node:fs';
import path from 'node:path';
import { growBank } from './sample/growth.mjs';
import { createSampleProject } from './sample/project.mjs';
import { installAndBuild, packageExtension } from './setup/build.mjs';
import { CHECKOUT, removeFolder, temporaryFolder } from './setup/locations.mjs';
import { main } from './setup/programs.mjs';

const MEDIA = path.join(CHECKOUT, 'media');
const SETTINGS = {
  'breadcrumbs.enabled': false,
  'editor.minimap.enabled': false,
  'editor.lightbulb.enabled': 'off',
  'window.commandCenter': false,
};

const row = (page, name) => page.locator('.sidebar').getByRole('treeitem', { name });
const button = (page, name) => page.locator('.sidebar').getByRole('button', { name }).first();
const webview = (page) => page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');

/** Each scene starts where the one before it ended. */
const SCENES = {
  async overview(page) {
    await page.locator('.statusbar-item[id$="memory-bank-keeper.status"]').click();
    await button(page, /^Show Overview/).click();
    await webview(page).getByRole('heading', { name: 'Timeline' }).waitFor();
    await page.mouse.click(200, 800);
  },
  async problems(page) {
    await row(page, /^techContext/).click();
    await page.locator('.squiggly-warning').first().waitFor();
    await page.locator('[id="status.problems"]').click();
    await page.locator('.markers-panel .monaco-list-row').first().waitFor();
    // The colours of Markdown arrive after the text.
    await page.locator('.view-line .mtkb').first().waitFor();
    await page.locator('.view-line').getByText('src/guard.ts').first().hover({ force: true });
    await page
      .locator('.monaco-hover')
      .getByText(/It is now/)
      .waitFor();
  },
  async agents(page) {
    await page.locator('[id="status.problems"]').click();
    await row(page, /^Agents/).click();
    await row(page, /^Cursor/).click();
    await page.locator('.tab.active', { hasText: '.mdc' }).waitFor();
    await row(page, /^Cursor/).hover();
  },
  async update(page) {
    await button(page, /^Update Memory Bank/).click();
    await page.locator('.quick-input-list .monaco-list-row').first().waitFor();
    await page.locator('.monaco-diff-editor .line-insert').first().waitFor({ state: 'attached' });
    await page.mouse.move(200, 800);
  },
  async split(page, folder) {
    await page.keyboard.press('Escape');
    growBank(folder);
    await row(page, /^Over budget/).hover();
    await button(page, /^Compact Memory Bank/).click();
    await webview(page).getByRole('button', { name: 'Split the Bank' }).waitFor();
    await page.mouse.move(200, 900);
  },
};

/** Less than half the size of a PNG, which counts in the .vsix. The browser does the encoding. */
async function webpOf(page) {
  const png = await page.screenshot({ animations: 'disabled' });
  const bytes = await page.evaluate(
    async (source) => {
      const image = await globalThis.createImageBitmap(new Blob([Uint8Array.from(source)]));
      const canvas = new globalThis.OffscreenCanvas(image.width, image.height);
      canvas.getContext('2d').drawImage(image, 0, 0);
      const webp = await canvas.convertToBlob({ type: 'image/webp', quality: 0.7 });
      return [...new Uint8Array(await webp.arrayBuffer())];
    },
    [...png],
  );
  return Buffer.from(bytes);
}

async function drawIcon() {
  const { launchBrowser, obtainBrowser } = await import('./editors/browser.mjs');
  const browser = await launchBrowser(await obtainBrowser());
  const page = await browser.newPage();
  await page.setContent(fs.readFileSync(path.join(MEDIA, 'icon.svg'), 'utf8'));
  await page.locator('svg').screenshot({ path: path.join(MEDIA, 'icon.png'), omitBackground: true });
  await browser.close();
}

await main(async () => {
  installAndBuild();
  await drawIcon();
  const { obtainEditor, openWindow } = await import('./editors/editor.mjs');
  const editor = await obtainEditor();
  const scratch = temporaryFolder();
  const folder = createSampleProject(scratch);
  const window = await openWindow(editor, {
    folder,
    vsix: packageExtension(scratch, { quiet: true }),
    settings: SETTINGS,
    size: { width: 1280, height: 980 },
  });
  try {
    window.page.setDefaultTimeout(60_000);
    for (const [name, arrange] of Object.entries(SCENES)) {
      await arrange(window.page, folder);
      const picture = path.join(MEDIA, 'screenshots', `${name}.webp`);
      fs.writeFileSync(picture, await webpOf(window.page));
      console.log(`Wrote ${picture}`);
    }
  } finally {
    await window.close();
    removeFolder(scratch);
  }
});
