// Prints the sample's analysis, and opens the sample in VS Code where there is one.
import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';

const sample = path.resolve('media/sample/admissions.logit.json');
console.log('The sample is synthetic: 400 generated applicants.\n');
execFileSync(process.execPath, ['dist/cli.js', 'run', sample], { stdio: 'inherit' });

// On Windows `code` is a batch file, which only a shell can start.
const shell = process.platform === 'win32';
const args = ['--new-window', `--extensionDevelopmentPath=${process.cwd()}`, sample].map((arg) =>
  shell ? `"${arg}"` : arg,
);
const editor = ['code', 'code-insiders', 'codium'].find(
  (command) => spawnSync(command, args, { shell, stdio: 'ignore' }).status === 0,
);
console.log(
  editor
    ? '\nThe sample is opening in VS Code.'
    : '\nVS Code was not found on the PATH. To see the charts, run `npm run package` and install the .vsix.',
);
