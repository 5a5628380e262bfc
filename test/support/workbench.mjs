// What a user does in the editor, in words that the tests can read by.
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './code-server.mjs';

const exactly = (text) => new RegExp(`^\\s*${text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')}\\s*$`);

export function workbench({ page, folder }) {
  const view = page.frameLocator('iframe.webview.ready:visible').last().frameLocator('iframe#active-frame');
  const input = page.locator('.quick-input-box input');
  const row = (label) =>
    page
      .locator('.quick-input-list .monaco-list-row')
      .filter({ has: page.locator('.label-name', { hasText: exactly(label) }) })
      .first();
  const figure = (id) => view.locator(`figure[data-id="${id}"]`);
  const cellsOf = (locator) =>
    locator
      .locator('tbody tr')
      .evaluateAll((rows) => rows.map((own) => [...own.children].map((cell) => cell.textContent)));
  /** Its icon is no sign of this: after a reload, the window draws that from memory. */
  const extensionKnown = () =>
    page.waitForFunction(() => performance.getEntriesByName('code/didLoadExtensions').length > 0);
  const leaveWebview = () => page.locator('.statusbar').click({ position: { x: 500, y: 10 } });

  const user = {
    page,
    view,
    figure,
    row,
    input,
    explorerRow: (name) => page.locator('.explorer-folders-view .monaco-list-row', { hasText: exactly(name) }),
    activeTab: page.locator('.editor-group-container.active .tab.active'),
    notice: (code) => view.locator(`[data-code="${code}"]`),

    async command(name) {
      await extensionKnown();
      await leaveWebview();
      // A page that has just opened may take the focus back, and a key that is pressed then is lost.
      await page
        .locator('.statusbar')
        .evaluate((bar) =>
          bar.dispatchEvent(new KeyboardEvent('keydown', { key: 'F1', code: 'F1', keyCode: 112, bubbles: true })),
        );
      await input.fill(`>${name}`);
      await row(name).click();
    },
    async press(keys) {
      await leaveWebview();
      await page.keyboard.press(keys);
    },
    pick: (label) => row(label).click(),
    asked: (placeholder) => page.locator(`.quick-input-box input[placeholder^="${placeholder}"]`).waitFor(),
    async menu(target, item) {
      await target.click({ button: 'right' });
      await page.getByRole('menuitem', { name: item }).click({ delay: 150 });
    },
    async analyze(name) {
      await extensionKnown();
      await user.menu(user.explorerRow(name), 'Analyze with Logit Lab');
    },
    /** Opens a file from the Explorer, once the extension's editor is known to the window. */
    async open(name) {
      await extensionKnown();
      await user.explorerRow(name).dblclick();
    },
    isDirty: async () => /dirty/.test(await user.activeTab.getAttribute('class')),
    /** One column of a table, by the label of each row. */
    column: async (id, at = 1) => Object.fromEntries((await user.table(id)).map((cells) => [cells[0], cells[at]])),
    /** Answers a save dialog with a name in the open folder. */
    async saveAs(name) {
      await page.waitForFunction(() => document.querySelector('.quick-input-box input')?.value.startsWith('/'));
      await page.waitForTimeout(300);
      await input.fill(path.join(folder, name));
      await page.waitForTimeout(300);
      await input.press('Enter');
    },
    async rename(name, to) {
      await user.menu(user.explorerRow(name), 'Rename...');
      const box = page.locator('.explorer-folders-view .monaco-inputbox input');
      await box.fill(to);
      await box.press('Enter');
      await user.explorerRow(to).waitFor();
    },
    tabs: () => page.locator('.tabs-container .tab .label-name').allInnerTexts(),
    async closeAll() {
      await user.command('View: Close All Editors');
      for (
        const discard = page.getByRole('button', { name: "Don't Save" });
        (await page.locator('.tabs-container .tab').count()) > 0;
        await page.waitForTimeout(100)
      ) {
        if (await discard.isVisible()) await discard.click();
      }
      await user.command('Notifications: Clear All Notifications');
    },

    settled: () => view.locator('[aria-busy="true"]').first().waitFor({ state: 'detached', timeout: 120_000 }),
    goTo: (name) => view.getByRole('tab', { name, exact: true }).click(),
    click: (name, within = view) => within.getByRole('button', { name, exact: true }).first().click(),
    include: (id) => user.click('Add to report', figure(id)),
    tick: (name) => view.getByRole('checkbox', { name, exact: true }).click(),
    unfold: (title) =>
      view
        .locator('details:not([open]) > summary', { hasText: exactly(title) })
        .first()
        .click(),
    choose: (label, option, within = view) =>
      within.getByRole('combobox', { name: label, exact: true }).selectOption({ label: option }),
    chosen: (label, within = view) =>
      within.getByRole('combobox', { name: label, exact: true }).evaluate((select) => select.selectedOptions[0].text),
    async type(label, text) {
      const box = view.getByRole('textbox', { name: label, exact: true });
      await box.fill(text);
      await box.press('Enter');
    },

    table: (id) => cellsOf(figure(id).first()),
    grid: (within = view) => cellsOf(within.locator('.grid').first()),
    /** A chart's points by series, as the text of its table of numbers, once its canvas shows something. */
    async chart(id) {
      await figure(id).scrollIntoViewIfNeeded();
      const isPainted = (canvas) =>
        new Set(new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer))
          .size > 20;
      for (let waits = 0; !(await figure(id).locator('canvas').evaluate(isPainted)); waits++) {
        if (waits > 100) throw new Error(`The chart ${id} is blank.`);
        await page.waitForTimeout(50);
      }
      const toggle = figure(id).locator('figcaption vscode-button').first();
      await toggle.click();
      const more = figure(`${id}-numbers`).locator('> vscode-button');
      if (await more.isVisible()) await more.click();
      const series = {};
      for (const [name, ...point] of await user.table(`${id}-numbers`)) (series[name] ??= []).push(point);
      await toggle.click();
      return series;
    },
    async screenshot(name) {
      mkdirSync(path.join(ROOT, 'test/output'), { recursive: true });
      await page.waitForTimeout(400);
      await page.screenshot({ path: path.join(ROOT, 'test/output', `${name}.png`) });
    },
  };
  return user;
}
