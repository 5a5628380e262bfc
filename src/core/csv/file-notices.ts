// What the reader decided about a file, for the user to check.
import { t } from '@vscode/l10n';
import { info, type Notice, type Remedy, warning } from '../report/notice';
import type { DecimalMark, Reading } from '../spec/analysis';
import { formatCount } from '../text/format';
import { listed, quoted, quotedList } from '../text/phrases';
import { type NumberEvidence, parseNumber } from './numbers';
import type { RawColumn } from './read-cells';
import type { Csv } from './read-csv';

/** A cell that each mark reads differently. */
export const ambiguousCell = ({ ambiguousComma }: NumberEvidence): string => (ambiguousComma > 0 ? '1,234' : '1.234');

export const chooseDecimal = (evidence: NumberEvidence, source: string, decimal: DecimalMark): Remedy => ({
  label: t('Read it as {0}', parseNumber(ambiguousCell(evidence), decimal)),
  edit: { kind: 'column', source, change: { decimal } },
});

export function decimalNotice(
  { decimal, evidence }: Pick<RawColumn, 'decimal' | 'evidence'>,
  name: string,
  source: string,
): Notice {
  const example = ambiguousCell(evidence);
  const other = decimal === '.' ? ',' : '.';
  const message = t(
    'The numbers in {0} are ambiguous: a cell such as “{1}” was read as {2}, but could mean {3}.',
    quoted(name),
    example,
    parseNumber(example, decimal),
    parseNumber(example, other),
  );
  return warning('ambiguous-decimal', message, chooseDecimal(evidence, source, other));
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
  const asData = (change: Partial<Reading>): Remedy => ({
    label: t('Read them as data'),
    edit: { kind: 'reading', change },
  });
  if (layout.labelLines.length > 0) {
    const [headerLine] = layout.labelLines;
    notices.push(
      info(
        'label-lines',
        t('Labels or units below the header were skipped, on line {0}.', listed(layout.labelLines.map(String))),
        asData({ skipLabels: false }),
        { label: t('Use line {0} as the header', headerLine), edit: { kind: 'reading', change: { headerLine } } },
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
      info('total-line', t('The totals on line {0} were skipped.', layout.totalLine), asData({ skipFooter: false })),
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
