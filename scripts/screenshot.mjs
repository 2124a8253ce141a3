// Regenerates the icon, the pictures of the docs and the walkthrough, and the README's animation.
import fs from 'node:fs';
import path from 'node:path';
import { FRAMES, SCENES } from './pictures/scenes.mjs';
import { animationOf, webpOf } from './pictures/webp.mjs';
import { createSampleProject } from './sample/project.mjs';
import { WITH_WRONG_LINE } from './sample/stories.mjs';
import { installAndBuild, packageExtension } from './setup/build.mjs';
import { CHECKOUT, removeFolder, temporaryFolder } from './setup/locations.mjs';
import { main } from './setup/programs.mjs';

const MEDIA = path.join(CHECKOUT, 'media');
const SETTINGS = {
  'breadcrumbs.enabled': false,
  'editor.minimap.enabled': false,
  'editor.lightbulb.enabled': 'off',
  'editor.wordWrap': 'on',
  'git.enabled': false,
  'window.commandCenter': false,
  'workbench.hover.delay': 600_000,
  'workbench.reduceMotion': 'on',
};
// Small enough to be read where it is shown scaled down, and each pixel counts in the .vsix.
const SIZE = { width: 1120, height: 640 };

function save(name, bytes) {
  const picture = path.join(MEDIA, 'screenshots', `${name}.webp`);
  fs.writeFileSync(picture, bytes);
  console.log(`Wrote ${picture} (${Math.round(bytes.length / 1000)} KB)`);
}

async function drawIcon() {
  const { launchBrowser, obtainBrowser } = await import('./editors/browser.mjs');
  const browser = await launchBrowser(await obtainBrowser());
  const page = await browser.newPage();
  await page.setContent(fs.readFileSync(path.join(MEDIA, 'icon.svg'), 'utf8'));
  await page.locator('svg').screenshot({ path: path.join(MEDIA, 'icon.png'), omitBackground: true });
  await browser.close();
}

async function takePictures(window, folder) {
  for (const [name, arrange] of Object.entries(SCENES)) {
    await arrange(window, folder);
    save(name, await webpOf(window.page));
  }
}

async function recordAnimation(window, folder) {
  const frames = [];
  for (const { seconds, arrange } of FRAMES) {
    await arrange(window, folder);
    frames.push({ seconds, webp: await webpOf(window.page) });
  }
  save('wrong-line', animationOf(frames, SIZE));
}

await main(async () => {
  installAndBuild();
  await drawIcon();
  const { obtainEditor, openWindow } = await import('./editors/editor.mjs');
  const editor = await obtainEditor();
  const scratch = temporaryFolder();
  try {
    const vsix = packageExtension(scratch, { quiet: true });
    for (const [shoot, history] of [[takePictures], [recordAnimation, WITH_WRONG_LINE]]) {
      const folder = createSampleProject(fs.mkdtempSync(path.join(scratch, 'sample-')), history);
      const window = await openWindow(editor, { folder, vsix, settings: SETTINGS, size: SIZE });
      window.page.setDefaultTimeout(90_000);
      await shoot(window, folder).finally(() => window.close());
    }
  } finally {
    removeFolder(scratch);
  }
});
