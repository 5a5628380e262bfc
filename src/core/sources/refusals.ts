// What can be wrong with a file as a whole.
import { t } from '@vscode/l10n';
import { LIMITS } from '../limits';
import { Refusal, refuse } from '../report/notice';
import { formatCount, shorten } from '../text/format';

export function refuseChangedFile(): never {
  refuse('file-changed', t('The file changed while it was being read. Try again once it has been saved.'));
}

export function refuseLargeFile(): never {
  refuse(
    'limit',
    t(
      'The file is larger than the limit of {0} GB, unpacked. Save a sample of its rows, or only the columns that you need.',
      LIMITS.fileBytes / 2 ** 30,
    ),
  );
}

export function refuseManyColumns(count: number): never {
  refuse(
    'limit',
    t(
      'The file has {0} columns, and the limit is {1}. Save a copy with only the columns that you need.',
      formatCount(count),
      formatCount(LIMITS.columns),
    ),
  );
}

export function refuseDamaged(format: string, cause: unknown): never {
  const detail = shorten(cause instanceof Error ? cause.message : String(cause), 100);
  refuse('damaged-file', t('This {0} file is damaged or incomplete ({1}). Save or download it again.', format, detail));
}

/** A library throws whatever it runs into in a damaged file. */
export async function unlessDamaged<T>(format: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    refuseDamaged(format, error);
  }
}

export function refuseManyRows(rows: number, columns: number): never {
  const message = t(
    'The file has {0} lines of {1} columns. The limits are {2} rows and {3} cells. Save a copy with fewer rows or columns.',
    formatCount(rows),
    formatCount(columns),
    formatCount(LIMITS.rows),
    formatCount(LIMITS.cells),
  );
  refuse('limit', message);
}
