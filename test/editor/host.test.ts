import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, runInHost, startEditor } from '../support/code-server.mjs';

test('the extension-host suite passes', async () => {
  const editor = await startEditor({ install: false });
  try {
    const { passed, log } = await runInHost(editor, path.join(ROOT, 'test/host/suite.cjs'));
    expect(passed, log).toBe(true);
  } finally {
    await editor.stop();
  }
});
