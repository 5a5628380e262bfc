// What the reader decided about a file, for the user to check.
import { t } from '@vscode/l10n';
import { info, type Notice, type Remedy, warning } from '../report/notice';
import type { Reading } from '../spec/analysis';
import { describePlace } from '../table/places';
import { formatCount } from '../text/format';
import { listed, quotedList } from '../text/phrases';
import type { FileCells } from './read-file';

export function fileNotices({
  layout,
  shortRows,
  firstShortLine,
}: Pick<FileCells, 'layout' | 'shortRows' | 'firstShortLine'>): Notice[] {
  const notices: Notice[] = [...(layout.notices ?? [])];
  const place = (line: number | string): string => describePlace(layout.origin, line);
  if (layout.titleLines > 0)
    notices.push(
      info(
        'title-lines',
        t('The column names were found on {0}. The text above them was skipped.', place(layout.headerLine)),
      ),
    );
  const asData = (change: Partial<Reading>): Remedy => ({
    label: t('Read them as data'),
    edit: { kind: 'reading', change },
  });
  if (layout.labelLines.length > 0) {
    const [headerLine] = layout.labelLines;
    notices.push(
      info(
        'label-lines',
        t('Labels or units below the header were skipped, on {0}.', place(listed(layout.labelLines.map(String)))),
        asData({ skipLabels: false }),
        { label: t('Use {0} as the header', place(headerLine)), edit: { kind: 'reading', change: { headerLine } } },
      ),
    );
  }
  if (layout.hasRowNames)
    notices.push(
      info(
        'row-names',
        t('Each row has one cell more than the header, so its first was read as a row name, as R writes them.'),
      ),
    );
  if (layout.totalLine !== undefined)
    notices.push(
      info('total-line', t('The totals on {0} were skipped.', place(layout.totalLine)), asData({ skipFooter: false })),
    );
  if (layout.footerLines > 0) {
    const message = t('Lines of totals or notes at the end of the file were skipped: {0}.', layout.footerLines);
    notices.push(info('footer-lines', message, asData({ skipFooter: false })));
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
