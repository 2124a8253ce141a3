import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { openWindow } from '../../../scripts/editors/editor.mjs';
import { THRIFTY_SETTINGS } from '../../../scripts/editors/profile.mjs';
import { Folder } from '../../support/repository';
import { eventually } from '../polling';
import { mailbox } from '../standIns';

interface EditorWindow {
  page: Page;
  readClipboard(): Promise<string>;
  close(): Promise<void>;
}

interface WindowOptions {
  folder: string;
  trusted?: boolean;
  size?: object;
  settings?: object;
  locale?: string;
  standIns?: string[];
}

const START_UP_MS = 150_000;

async function startEditor({ settings, standIns = [], ...options }: WindowOptions): Promise<EditorWindow> {
  const window = await openWindow(JSON.parse(process.env.TEST_EDITOR!), {
    vsix: process.env.TEST_VSIX,
    settings: { ...THRIFTY_SETTINGS, ...settings },
    standIns: standIns.map((name) => path.join(__dirname, '..', 'standIns', name)),
    ...options,
  });
  window.page.setDefaultTimeout(45_000);
  // Until then the editor restores its layout, which would undo a click.
  const restored = "performance.getEntriesByName('code/LifecyclePhase/Restored').length";
  await window.page.waitForFunction(restored, null, { timeout: START_UP_MS, polling: 100 });
  return window;
}

let shared: Promise<EditorWindow> | undefined;
after(async () => (await shared)?.close());

function sharedWindow() {
  const name = 'walk.code-workspace';
  const files = { 'empty/.keep': '', [name]: JSON.stringify({ folders: [{ path: 'empty' }] }) };
  return (shared ??= startEditor({
    folder: new Folder(files).path(name),
    standIns: ['projects'],
    size: { width: 1280, height: 1000 },
    settings: { 'git.enabled': false },
  }));
}

/** An editor window with the .vsix installed, used as a person would use it. Each gesture is made once. */
export class Workbench {
  private window!: EditorWindow;

  /**
   * For the tests of the surrounding `describe`. A folder alone joins the window that is shared, after an empty first
   * folder. Options get a window of their own, which takes ten times as long to open.
   */
  constructor(wanted: () => Folder | WindowOptions, sharedSettings = {}) {
    before(async () => {
      const chosen = wanted();
      this.window = await (chosen instanceof Folder ? sharedWindow() : startEditor(chosen));
      if (chosen instanceof Folder)
        await this.join(chosen.root, sharedSettings).catch((cause) => this.abandonSharedWindow(cause));
    });
    const screenshot = (name: string) => this.screenshot(name);
    afterEach(async function () {
      const { state, title } = this.currentTest!;
      if (state === 'failed') await screenshot(`failed-${title.replace(/\W+/g, '-')}`);
    });
    after(async () => this.window !== (await shared) && this.window?.close());
  }

  private async join(root: string, settings: object) {
    await this.openSidebar();
    const [draft, request, answer] = ['-draft', '', '-answer'].map((end) => mailbox(`next-project${end}`));
    fs.rmSync(answer, { force: true });
    // Renamed into place, so that it is never read half-written.
    fs.writeFileSync(draft, JSON.stringify({ root, settings }));
    fs.renameSync(draft, request);
    const { failure } = await eventually(() => JSON.parse(fs.readFileSync(answer, 'utf8')));
    assert.ifError(failure);
    // Until then the rows are those of the project before.
    await this.row(new RegExp(`^${path.basename(root)}(?:$|[,/])`))
      .first()
      .waitFor();
  }

  /** These tests fail. The later ones get a new window, so that their failures do not bury the cause. */
  private async abandonSharedWindow(cause: unknown) {
    shared = undefined;
    await this.screenshot(`failed-to-join-${Date.now()}`);
    const dialogs = await this.page.locator('.monaco-dialog-box').allInnerTexts();
    throw new Error(['The shared window did not open the project.', ...dialogs].join('\n'), { cause });
  }

  get page() {
    return this.window.page;
  }

  get status() {
    return this.page.locator('.statusbar-item[id="memory-bank-keeper.memory-bank-keeper.status"]');
  }

  get sidebar() {
    return this.page.locator('.part.sidebar');
  }

  get overview() {
    return this.page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
  }

  async chooseTheme(name: string) {
    await this.command('Preferences: Color Theme');
    await this.question(/Select Color Theme/).fill(name);
    await this.pick(name).click();
  }

  row(name: string | RegExp) {
    return this.sidebar.getByRole('treeitem', { name });
  }

  async unfold(name: RegExp, child: RegExp) {
    await this.row(name).click();
    await this.row(child).first().waitFor({ state: 'attached' });
  }

  problem(text: string | RegExp) {
    return this.page.locator('.markers-panel .monaco-list-row').filter({ hasText: text });
  }

  toast(text: string | RegExp) {
    return this.page.locator('.notification-toast').filter({ hasText: text });
  }

  /** A row keeps hidden text from the list that it was in before, so only what shows counts. */
  pick(text: string | RegExp) {
    const has = this.page.getByText(text).filter({ visible: true });
    return this.page.locator('.quick-input-list .monaco-list-row').filter({ has }).first();
  }

  question(placeholder: string | RegExp) {
    return this.page.getByPlaceholder(placeholder);
  }

  /** A quick pick shows its question before its items, and drops an Enter in between. */
  async acceptDefault(placeholder: string | RegExp) {
    await this.question(placeholder).waitFor();
    await this.page.locator('.quick-input-list .monaco-list-row').first().waitFor();
    await this.question(placeholder).press('Enter');
  }

  clipboard() {
    return this.window.readClipboard();
  }

  async openSidebar(name = /^Memory Bank/i) {
    const tab = this.page.locator('.activitybar').getByRole('tab', { name });
    await tab.waitFor({ timeout: START_UP_MS });
    if ((await tab.getAttribute('aria-selected')) !== 'true') await tab.click();
    await this.sidebar.getByRole('heading', { name }).first().waitFor();
  }

  /** The palette closes when an editor takes the focus, so wait for that first where a step moves it. */
  async command(title: string) {
    await this.page.keyboard.press('F1');
    await this.page.locator('.quick-input-box input').fill(`>${title}`);
    await this.pick(title).click();
  }

  /** The titles of the extension's commands that the palette offers now. */
  async palette() {
    await this.page.keyboard.press('F1');
    await this.page.locator('.quick-input-box input').fill('>Memory Bank: ');
    await this.pick('Memory Bank: More…').waitFor();
    const labels = await this.page.locator('.quick-input-list .label-name').allInnerTexts();
    await this.page.keyboard.press('Escape');
    const titles = labels.flatMap((label) => /^Memory Bank: (?!Focus on)(.*)/.exec(label)?.[1] ?? []);
    return titles.sort();
  }

  /** Runs a command that is not in the palette. */
  async more(title: string) {
    await this.command('Memory Bank: More…');
    await this.question(/What do you want to do/).fill(title);
    await this.pick(title).click();
  }

  async openWalkthrough() {
    await this.command('Welcome: Open Walkthrough');
    await this.pick('Get Started with Memory Bank').click();
    await this.page.locator('.getting-started-step').first().waitFor();
  }

  /** Waits until just these steps of the open walkthrough have their tick. */
  async expectTicked(...steps: string[]) {
    const ticks = this.page.locator('.getting-started-step .codicon.complete[data-done-step-id]');
    const idsOf = (all: HTMLElement[]) => all.map(({ dataset }) => dataset.doneStepId!.split('#').at(-1));
    await eventually(async () => assert.deepEqual(await ticks.evaluateAll(idsOf), steps));
  }

  async expectText(locator: Locator, pattern: RegExp) {
    await eventually(async () =>
      assert.match((await locator.innerText()).replaceAll('\u00a0', ' '), pattern),
    );
  }

  async clearToasts() {
    if ((await this.page.locator('.notification-toast').count()) === 0) return;
    await this.command('Notifications: Clear All Notifications');
  }

  async screenshot(name: string) {
    const file = path.join(process.env.TEST_SCREENSHOTS!, `${name}.png`);
    await this.page.screenshot({ path: file, animations: 'disabled' });
  }
}
