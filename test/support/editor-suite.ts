import JSZip from 'jszip';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { specOf } from '../../src/core/settings/nesting';
import { ROOT, startEditor } from './code-server.mjs';
import { toCsv } from './tables.mjs';
import { workbench } from './workbench.mjs';

export const SAMPLE = readFileSync(path.join(ROOT, 'media/sample/admissions-synthetic.csv'), 'utf8');

/** Models are given as flat settings. */
export function analysisText(data, model, { models = [model], ...more } = {}) {
  return JSON.stringify({ version: 2, data, models: models.map(specOf), ...more });
}

/** One editor for a file of tests, open on a folder with these files. The object that it returns is filled in by then. */
export function editorWith(files, options) {
  const user = {};
  const errors = [];
  beforeAll(async () => {
    const editor = await startEditor(options);
    const write = (name, content) => {
      mkdirSync(path.dirname(path.join(editor.folder, name)), { recursive: true });
      writeFileSync(path.join(editor.folder, name), Array.isArray(content) ? toCsv(content) : content);
    };
    Object.assign(user, workbench(editor), {
      editor,
      write,
      /** The captions of the Word report, which is kept beside the screenshots. */
      async exportWord(name) {
        const file = path.join(editor.folder, name);
        await user.click('Export Report…');
        await user.pick('Word');
        await user.saveAs(name);
        await expect.poll(() => readFileSync(file).length).toBeGreaterThan(0);
        cpSync(file, path.join(ROOT, 'test/output', name));
        const text = await (await JSZip.loadAsync(readFileSync(file))).file('word/document.xml').async('string');
        return text.match(/(?<=>(?:Table|Figure) \d+\. )[^<]+/g);
      },
      read: (name) => readFileSync(path.join(editor.folder, name), 'utf8'),
    });
    for (const [name, content] of Object.entries(files))
      write(name, typeof content === 'function' ? content() : content);
    editor.page.on('pageerror', (error) => /webview\.js/.test(error.stack ?? '') && errors.push(error.stack));
    await editor.open();
  });
  afterEach(async ({ task }) => {
    if (task.result.state === 'fail') await user.screenshot(`failed-${task.name.replace(/\W+/g, '-').slice(0, 60)}`);
    await user.page.keyboard.press('Escape');
    await user.closeAll();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => user.editor?.stop());
  return user;
}
