// Programs that the tests and the benchmark need from conda-forge. Run as a script, it prints where each named one is.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

export const CACHE = process.env.LOGIT_LAB_CACHE ?? path.join(homedir(), '.cache', 'logit-lab');

const PYTHON = 'python=3.11 pandas statsmodels scikit-learn polars pyarrow openpyxl glum python-duckdb pyspark';
const R =
  'r-base r-data.table r-readr r-readxl r-nanoparquet r-survey r-survival r-lme4 r-glmnet r-logistf r-sandwich r-car r-proc r-marginaleffects r-ordinal r-nnet r-jsonlite';
const ENVIRONMENTS = {
  'code-server-4.114.0': 'code-server=4.114.0',
  'code-server-4.99.4': 'code-server=4.99.4',
  databases: 'postgresql mysql-server mysql-client',
  // Only the benchmark and the making of stored answers need these.
  'study-peers':
    'r-base r-jsonlite r-data.table r-rms r-survey r-survival r-lme4 r-glmmtmb r-mice r-proc r-marginaleffects r-logistf r-sandwich r-glmnet r-scorecard',
  peers: `${PYTHON} ${R} openjdk=17`,
};

/** Installs an environment with micromamba unless it is already there, and returns its folder. */
export function condaEnvironment(name) {
  const prefix = path.join(CACHE, name);
  const receipt = path.join(prefix, 'logit-lab-packages.txt');
  if (existsSync(receipt) && readFileSync(receipt, 'utf8') === ENVIRONMENTS[name]) return prefix;
  mkdirSync(CACHE, { recursive: true });
  const verb = existsSync(path.join(prefix, 'conda-meta')) ? 'install' : 'create';
  execFileSync('micromamba', [verb, '-q', '-y', '-p', prefix, '-c', 'conda-forge', ...ENVIRONMENTS[name].split(' ')], {
    stdio: ['ignore', 2, 2],
  });
  writeFileSync(receipt, ENVIRONMENTS[name]);
  return prefix;
}

if (process.argv[1] === import.meta.filename)
  for (const name of process.argv.slice(2)) console.log(condaEnvironment(name));
