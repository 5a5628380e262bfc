import { t } from '@vscode/l10n';
import { LIMITS } from '../limits';
import type { Job } from '../parallel/job';
import { info } from '../report/notice';
import type { FormatName, Reading } from '../spec/analysis';
import { quoted } from '../text/phrases';
import { openCsv } from './csv/open-csv';
import { formatOf } from './formats';
import { openParquet } from './parquet/open-parquet';
import { refuseLargeFile } from './refusals';
import type { OpenFile, OpenOptions, Source } from './source';
import { openWorkbook } from './workbook/open-workbook';

/** Each with the settings that mean nothing to it. */
const SOURCES: Record<FormatName, { open: Source; idle: ('sheet' | 'delimiter' | 'headerLine')[] }> = {
  text: { open: openCsv, idle: ['sheet'] },
  workbook: { open: openWorkbook, idle: ['delimiter'] },
  parquet: { open: openParquet, idle: ['sheet', 'delimiter', 'headerLine'] },
};

export async function openFile(job: Job, path: string, reading: Reading, options: OpenOptions = {}): Promise<OpenFile> {
  if (job.files.stat(path).size > LIMITS.fileBytes) refuseLargeFile();
  const { content, isGzip } = await job.wait(job.files.unpacked(path), t('Unpacking the file'));
  const { open, idle } = SOURCES[formatOf(job.files, content)];
  const file = await open(job, content, reading, options);
  const names = { sheet: t('Sheet'), delimiter: t('Delimiter'), headerLine: t('Header line') };
  const notices = idle
    .filter((key) => reading[key] !== null)
    .map((key) =>
      info('idle-reading', t('The setting {0} does not apply to this kind of file.', quoted(names[key])), {
        label: t('Remove it'),
        edit: { kind: 'reading', change: { [key]: null } },
      }),
    );
  return { ...file, layout: { ...file.layout, isGzip, notices: [...(file.layout.notices ?? []), ...notices] } };
}
