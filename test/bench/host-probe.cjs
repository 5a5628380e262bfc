// Runs inside the extension host, and writes what only it can see into the open folder.
const fs = require('node:fs');
const path = require('node:path');
const { monitorEventLoopDelay } = require('node:perf_hooks');
const { setTimeout: sleep } = require('node:timers/promises');
const vscode = require('vscode');

const megabytes = () => process.memoryUsage.rss() / 2 ** 20;
const workers = () => process.report.getReport().workers.length;

exports.run = async () => {
  const folder = vscode.workspace.workspaceFolders[0].uri.fsPath;
  await sleep(3000);
  const workersBefore = workers();
  const began = performance.now();
  await vscode.extensions.getExtension('logit-lab.logit-lab').activate();
  const activation = performance.now() - began;
  const workersStarted = workers() - workersBefore;
  const before = megabytes();

  const delay = monitorEventLoopDelay({ resolution: 5 });
  delay.enable();
  await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(path.join(folder, 'huge.logit.json')));
  let peak = 0;
  for (let waits = 0; waits < 100; waits++) {
    await sleep(200);
    peak = Math.max(peak, megabytes());
  }
  delay.disable();
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  await sleep(5000);
  fs.writeFileSync(
    path.join(folder, 'probe.json'),
    JSON.stringify({ activation, workersStarted, stall: delay.max / 1e6, before, peak, after: megabytes() }),
  );
};
