import { t } from '@vscode/l10n';
import { LIMITS } from '../limits';
import type { Job } from '../parallel/job';
import { refuse } from '../report/notice';
import type { Reading } from '../spec/analysis';
import { openCsv } from './csv/open-csv';
import type { OpenFile, OpenOptions } from './source';

export function openFile(job: Job, path: string, reading: Reading, options: OpenOptions = {}): Promise<OpenFile> {
  if (job.files.stat(path).size > LIMITS.fileBytes)
    refuse(
      'limit',
      t(
        'The file is larger than the limit of {0} GB. Save a sample of its rows, or only the columns that you need.',
        LIMITS.fileBytes / 2 ** 30,
      ),
    );
  return openCsv(job, path, reading, options);
}
