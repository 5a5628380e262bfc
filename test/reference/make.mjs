// Rewrites the stored answers from R and scikit-learn: node test/reference/make.mjs [NAME]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { condaEnvironment } from '../../scripts/conda.mjs';
import { designedStudy, separatedStudy, study, toCsv } from '../support/tables.mjs';

const folder = mkdtempSync(path.join(tmpdir(), 'logit-lab-reference-'));
writeFileSync(path.join(folder, 'study.csv'), toCsv(study()));
writeFileSync(path.join(folder, 'separated.csv'), toCsv(separatedStudy()));
writeFileSync(path.join(folder, 'designed.csv'), toCsv(designedStudy()));
const sample = path.join(import.meta.dirname, '../../media/sample/admissions-synthetic.csv');
const run = (program, script, environment = 'peers') =>
  JSON.parse(
    execFileSync(
      path.join(condaEnvironment(environment), 'bin', program),
      [path.join(import.meta.dirname, script), sample],
      { cwd: folder },
    ),
  );

function store(name, answers) {
  const lines = Object.entries(answers).map(([key, value]) => `"${key}": ${JSON.stringify(value)}`);
  writeFileSync(path.join(import.meta.dirname, `${name}.json`), `{\n${lines.join(',\n')}\n}\n`);
}

const [only] = process.argv.slice(2);
if (!only) store('answers', { ...run('Rscript', 'answers.R'), ...run('python', 'answers.py') });
for (const name of only ? [only] : ['paper', 'prediction', 'designs'])
  store(name, run('Rscript', `${name}.R`, 'study-peers'));
rmSync(folder, { recursive: true });
