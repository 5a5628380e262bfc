// Runs inside the extension host, started by @vscode/test-electron or by code-server. The open folder is a scratch one.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const vscode = require('vscode');

const run = vscode.commands.executeCommand;
const activeTab = () => vscode.window.tabGroups.activeTabGroup.activeTab;
const workers = () => process.report.getReport().workers.length;

async function until(what, holds) {
  for (let waits = 0; !holds(); waits++) {
    assert.ok(waits < 300, `Gave up waiting until ${what}.`);
    await sleep(100);
  }
}

/** Source control shows an earlier version under the path of the working file, with a scheme of its own. */
async function saveEarlierVersion(file) {
  const content = Buffer.from('{ "version": 1, "data": "data.csv", "describe": { "by": "rank" } }');
  const provider = vscode.workspace.registerFileSystemProvider('earlier', {
    onDidChangeFile: new vscode.EventEmitter().event,
    watch: () => new vscode.Disposable(() => undefined),
    stat: () => ({ type: vscode.FileType.File, ctime: 0, mtime: 0, size: content.length }),
    readFile: () => content,
    ...Object.fromEntries(
      ['readDirectory', 'createDirectory', 'writeFile', 'delete', 'rename'].map((name) => [name, () => []]),
    ),
  });
  await run('vscode.openWith', vscode.Uri.file(file).with({ scheme: 'earlier' }), 'logitLab.analysis');
  await until('the earlier version is in front', () => activeTab()?.input?.uri?.scheme === 'earlier');
  await run('workbench.action.files.save');
  await run('workbench.action.closeAllEditors');
  provider.dispose();
}

exports.run = async () => {
  const extension = vscode.extensions.getExtension('logit-lab.logit-lab');
  const folder = vscode.workspace.workspaceFolders[0].uri.fsPath;
  const idle = workers();
  await extension.activate();
  assert.equal(workers(), idle, 'Activation starts no worker.');
  const registered = await vscode.commands.getCommands();
  for (const { command } of extension.packageJSON.contributes.commands)
    assert.ok(registered.includes(command), `${command} is registered.`);

  const data = path.join(folder, 'data.csv');
  fs.copyFileSync(path.join(extension.extensionPath, 'media/sample/admissions-synthetic.csv'), data);
  await run('logitLab.analyze', vscode.Uri.file(data));
  await until('the analysis is in front', () => activeTab()?.input?.viewType === 'logitLab.analysis');
  assert.deepEqual([activeTab().input.uri.scheme, activeTab().isDirty], ['untitled', false]);
  await until('its engine has started', () => workers() > idle);
  await run('workbench.action.closeAllEditors');
  await until('its engine has ended', () => workers() === idle);

  fs.writeFileSync(path.join(folder, 'data.logit.json'), '{ "version": 1, "data": "data.csv" }');
  await run('logitLab.analyze', vscode.Uri.file(data));
  await until(
    'the saved analysis is in front',
    () => activeTab()?.input?.uri?.scheme === 'file' && activeTab().label === 'data.logit.json',
  );
  await run('workbench.action.closeAllEditors');

  const working = path.join(folder, 'data.logit.json');
  const before = fs.readFileSync(working, 'utf8');
  await saveEarlierVersion(working);
  assert.equal(fs.readFileSync(working, 'utf8'), before, 'Saving an earlier version leaves the working file.');
};
