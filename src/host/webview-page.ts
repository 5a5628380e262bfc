import { t } from '@vscode/l10n';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import type { Boot, Screen, ToHost } from '../core/protocol/webview';
import type { Picture } from '../core/render/document';
import { attemptAsync } from '../core/report/notice';
import { bundlePath, type Language } from '../node/language';
import { pngFile } from '../node/png';
import { writeWhole } from '../node/write-whole';
import { chooseTarget } from './file-dialogs';
import { showProblem } from './progress';

/** Loads the one webview script into panels. */
export class WebviewPages {
  constructor(
    private readonly root: vscode.Uri,
    private readonly language: Language,
  ) {}

  /** `folder` is where a saved chart goes by default. */
  load(panel: vscode.WebviewPanel, screen: Screen, folder?: string): void {
    const { webview } = panel;
    const nonce = randomUUID();
    const { language } = this;
    const address = (...parts: string[]): string =>
      webview.asWebviewUri(vscode.Uri.joinPath(this.root, ...parts)).toString();
    const boot: Boot = {
      screen,
      translations:
        language === 'en'
          ? undefined
          : (JSON.parse(readFileSync(bundlePath(language), 'utf8')) as Boot['translations']),
    };
    webview.options = {
      enableScripts: true,
      localResourceRoots: ['dist', 'media'].map((name) => vscode.Uri.joinPath(this.root, name)),
    };
    webview.html = `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource} 'nonce-${nonce}'; script-src 'nonce-${nonce}'">
<meta property="csp-nonce" content="${nonce}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Logit Lab</title>
<link rel="stylesheet" href="${address('dist', 'webview.css')}">
</head>
<body>
<div id="root"></div>
<script id="boot" type="application/json">${JSON.stringify(boot).replaceAll('<', '\\u003c')}</script>
<script nonce="${nonce}" src="${address('dist', 'webview.js')}"></script>
</body>
</html>`;
    const listener = webview.onDidReceiveMessage(
      (message: ToHost) => void (message.type === 'save-picture' && savePicture(folder, message.name, message.picture)),
    );
    panel.onDidDispose(() => void listener.dispose());
  }

  /** A page that belongs to no document. */
  open(title: string, screen: Screen, folder?: string): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel('logitLab.page', title, vscode.ViewColumn.Active, {
      retainContextWhenHidden: true,
    });
    panel.iconPath = vscode.Uri.joinPath(this.root, 'media', 'icon.png');
    this.load(panel, screen, folder);
    return panel;
  }
}

async function savePicture(folder: string | undefined, name: string, picture: Picture): Promise<void> {
  const target = await chooseTarget(
    t('Save Chart'),
    path.join(
      folder ?? vscode.workspace.workspaceFolders?.[0].uri.fsPath ?? '',
      `${name.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 60)}.png`,
    ),
  );
  const { problem } = await attemptAsync(
    async () => target && writeWhole(target, [], (write) => write(pngFile(picture))),
  );
  if (problem) showProblem(problem);
}
