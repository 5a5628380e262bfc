// A real VS Code in a browser: code-server, driven through Chromium.
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { chromium } from 'playwright-core';

export const ROOT = path.join(import.meta.dirname, '../..');

export function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const candidates = (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => names.map((name) => path.join(folder, name)));
  return process.env.LOGIT_LAB_CHROMIUM ?? candidates.find(existsSync);
}

const QUIET_EDITOR = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  // A page that is still loading takes the focus, which would close the palette.
  'workbench.quickOpen.closeOnFocusLost': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.colorTheme': 'Default Dark Modern',
  'chat.disableAIFeatures': true,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'security.workspace.trust.enabled': false,
  'telemetry.telemetryLevel': 'off',
};

/** Starts an editor on a new, empty folder, with the packaged extension installed unless `install` is false. */
export async function startEditor({ settings = {}, install = true, viewport = { width: 1440, height: 900 } } = {}) {
  const home = mkdtempSync(path.join(tmpdir(), 'logit-lab-editor-'));
  const [folder, userData] = ['my work', 'user'].map((name) => path.join(home, name));
  for (const made of [folder, path.join(userData, 'User')]) mkdirSync(made, { recursive: true });
  const configure = (more) =>
    writeFileSync(
      path.join(userData, 'User', 'settings.json'),
      JSON.stringify({ ...QUIET_EDITOR, ...settings, ...more }),
    );
  configure({});

  const prefix = process.env.LOGIT_LAB_CODE_SERVER;
  const node = path.join(prefix, 'bin/node');
  const args = [
    path.join(prefix, 'share/code-server/out/node/entry.js'),
    '--user-data-dir',
    userData,
    '--extensions-dir',
    path.join(home, 'extensions'),
    '--config',
    path.join(home, 'config.yaml'),
  ];
  const env = { ...process.env, EXTENSIONS_GALLERY: '{}' };
  if (install)
    execFileSync(node, [...args, '--install-extension', path.join(ROOT, 'logit-lab.vsix')], { env, stdio: 'pipe' });
  const server = spawn(
    node,
    [...args, '--bind-addr', '127.0.0.1:0', '--auth', 'none', '--disable-telemetry', '--disable-update-check'],
    { env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] },
  );
  const address = await new Promise((resolve, reject) => {
    server.stdout.on('data', (text) => {
      const [, found] = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(text) ?? [];
      if (found) resolve(found);
    });
    server.on('exit', (code) => reject(new Error(`code-server exited with ${code}`)));
  });

  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
  });
  const context = await browser.newContext({ viewport, permissions: ['clipboard-read', 'clipboard-write'] });
  const page = await context.newPage();
  page.setDefaultTimeout(30_000);
  page.on('dialog', (dialog) => void dialog.accept());
  return {
    page,
    folder,
    address,
    configure,
    home,
    pid: server.pid,
    async open(query = '') {
      await page.goto(`http://${address}/?folder=${encodeURIComponent(folder)}${query}`);
      await page.locator('.monaco-workbench .statusbar').waitFor();
    },
    async stop() {
      await browser.close();
      process.kill(-server.pid, 'SIGKILL');
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** Runs a module inside the extension host, as `@vscode/test-electron` does, and returns whether it passed. */
export async function runInHost(editor, suite) {
  const remote = (file) => `vscode-remote://${editor.address}${file}`;
  const payload = [
    ['extensionDevelopmentPath', remote(ROOT)],
    ['extensionTestsPath', remote(suite)],
  ];
  const log = [];
  await editor.page.exposeFunction('codeAutomationLog', (_, args) => log.push(args.join(' ')));
  const exit = new Promise((resolve) => void editor.page.exposeFunction('codeAutomationExit', resolve));
  await editor.open(`&payload=${encodeURIComponent(JSON.stringify(payload))}`);
  return { passed: (await exit) === 0, log: log.join('\n') };
}
