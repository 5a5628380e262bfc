// What the reader decided about a file, for the user to check.
import { t } from '@vscode/l10n';
import { info, type Notice, type Remedy, warning } from '../report/notice';
import { formatCount } from '../text/format';
import { quoted, quotedList } from '../text/phrases';
import type { RawColumn } from './read-cells';
import type { Csv } from './read-csv';

export function decimalNotice(
  { decimal, evidence }: Pick<RawColumn, 'decimal' | 'evidence'>,
  name: string,
  source: string,
): Notice {
  const [example, isFraction] = evidence.ambiguousComma > 0 ? ['1,234', decimal === ','] : ['1.234', decimal === '.'];
  const [read, other] = isFraction ? ['1.234', '1234'] : ['1234', '1.234'];
  const otherMark = decimal === '.' ? ',' : '.';
  const message = t(
    'The numbers in {0} are ambiguous: a cell such as “{1}” was read as {2}, but could mean {3}.',
    quoted(name),
    example,
    read,
    other,
  );
  return warning('ambiguous-decimal', message, {
    label: t('Read it as {0}', other),
    edit: { kind: 'column', source, change: { decimal: otherMark } },
    flag: `--decimal ${otherMark}`,
  });
}

export function fileNotices({
  layout,
  shortRows,
  firstShortLine,
}: Pick<Csv, 'layout' | 'shortRows' | 'firstShortLine'>): Notice[] {
  const notices: Notice[] = [];
  if (layout.titleLines > 0)
    notices.push(
      info(
        'title-lines',
        t('The column names were found on line {0}. The text above them was skipped.', layout.headerLine),
      ),
    );
  if (layout.footerLines > 0) {
    const keep: Remedy = {
      label: t('Read them as data'),
      edit: { kind: 'reading', change: { skipFooter: false } },
      flag: '--no-skip-footer',
    };
    notices.push(
      info(
        'footer-lines',
        t('Lines of totals or notes at the end of the file were skipped: {0}.', layout.footerLines),
        keep,
      ),
    );
  }
  const repeated = layout.names.filter(
    (_, at) => layout.headerCells[at] !== '' && layout.headerCells.indexOf(layout.headerCells[at]) < at,
  );
  if (repeated.length > 0) {
    notices.push(
      info(
        'repeated-names',
        t('Some column names are repeated. The later columns are called {0}.', quotedList(repeated)),
      ),
    );
  }
  if (shortRows > 0) {
    notices.push(
      warning(
        'short-rows',
        t(
          'Rows with fewer cells than the header: {0}, the first on line {1}. Their last cells count as missing.',
          formatCount(shortRows),
          firstShortLine,
        ),
      ),
    );
  }
  return notices;
}
