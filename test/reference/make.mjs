// Rewrites answers.json from R and scikit-learn: node test/reference/make.mjs
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { condaEnvironment } from '../../scripts/conda.mjs';
import { separatedStudy, study, toCsv } from '../support/tables.mjs';

const folder = mkdtempSync(path.join(tmpdir(), 'logit-lab-reference-'));
writeFileSync(path.join(folder, 'study.csv'), toCsv(study()));
writeFileSync(path.join(folder, 'separated.csv'), toCsv(separatedStudy()));
const sample = path.join(import.meta.dirname, '../../media/sample/admissions-synthetic.csv');
const run = (program, script) =>
  JSON.parse(
    execFileSync(
      path.join(condaEnvironment('peers'), 'bin', program),
      [path.join(import.meta.dirname, script), sample],
      { cwd: folder },
    ),
  );

const answers = Object.entries({ ...run('Rscript', 'answers.R'), ...run('python', 'answers.py') });
writeFileSync(
  path.join(import.meta.dirname, 'answers.json'),
  `{\n${answers.map(([name, value]) => `"${name}": ${JSON.stringify(value)}`).join(',\n')}\n}\n`,
);
rmSync(folder, { recursive: true });
