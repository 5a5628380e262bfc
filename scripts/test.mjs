// Runs every suite that this machine can, and names those it cannot. With LOGIT_LAB_REQUIRE_ALL set, leaving one out fails.
import { runTests as runInVsCode, downloadAndUnzipVSCode } from '@vscode/test-electron';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { startVitest } from 'vitest/node';

const { LOGIT_LAB_PEERS, LOGIT_LAB_DATABASES, LOGIT_LAB_CODE_SERVER, LOGIT_LAB_REQUIRE_ALL, DISPLAY } = process.env;
const VS_CODE = '1.99.3';
const projects = ['unit', 'cli'];
const leftOut = [];
const counts = { passed: 0, failed: 0 };

async function runHostSuiteInVsCode() {
  if (process.platform === 'linux' && !DISPLAY) return leftOut.push('the extension-host suite: there is no display');
  const vscodeExecutablePath = await downloadAndUnzipVSCode({ version: VS_CODE, timeout: 10_000 }).catch(
    () => undefined,
  );
  if (!vscodeExecutablePath) return leftOut.push('the extension-host suite: VS Code could not be downloaded');
  const folder = mkdtempSync(path.join(tmpdir(), 'logit-lab-'));
  // It holds a socket, whose whole path macOS limits to 103 characters.
  const userData = mkdtempSync(path.join(process.platform === 'win32' ? tmpdir() : '/tmp', 'll-'));
  await runInVsCode({
    vscodeExecutablePath,
    extensionDevelopmentPath: process.cwd(),
    extensionTestsPath: path.resolve('test/host/suite.cjs'),
    launchArgs: [folder, `--user-data-dir=${userData}`, '--disable-extensions', '--disable-workspace-trust'],
  }).then(
    () => counts.passed++,
    () => counts.failed++,
  );
  for (const made of [folder, userData]) rmSync(made, { recursive: true, maxRetries: 5 });
}

if (LOGIT_LAB_PEERS && LOGIT_LAB_DATABASES) projects.push('exported');
else leftOut.push('the tests that run exported code: set LOGIT_LAB_PEERS and LOGIT_LAB_DATABASES');

if (LOGIT_LAB_CODE_SERVER) {
  execFileSync(process.execPath, ['scripts/package.mjs'], { stdio: 'ignore' });
  projects.push('editor');
} else {
  leftOut.push('the editor tests in a browser: set LOGIT_LAB_CODE_SERVER');
  await runHostSuiteInVsCode();
}

const vitest = await startVitest('test', [], { project: projects, run: true });
for (const file of vitest.state.getTestModules())
  for (const state of ['passed', 'failed']) counts[state] += [...file.children.allTests(state)].length;
await vitest.close();

for (const suite of leftOut) console.log(`Left out ${suite}.`);
if (leftOut.length > 0) console.log('See "Tests" in docs/architecture.md.');
console.log(`${counts.passed} passed, ${counts.failed} failed`);
if (counts.failed > 0 || (LOGIT_LAB_REQUIRE_ALL && leftOut.length > 0)) process.exitCode = 1;
