// What sets a report for a reader apart from the same results on screen.
import { t } from '@vscode/l10n';
import type { Notice } from '../report/notice';
import { reportOf, withDecimals, type Block, type ChartBlock, type Report, type TableBlock } from '../report/report';

/** Notices that say how to work the product, or that a report says in its own words. Any other is printed. */
const FOR_THE_OPERATOR = new Set(
  `century column-gone digit-codes event-assumed few-values footer-lines idle-reading label-lines many-columns many-dropped merged-spellings
  nested-columns no-points not-available repeated-names row-names thresholds title-lines total-line training-encoding training-sheet
  unused-option unused-reference filled shared-rows`.split(/\s+/),
);

/** The dot's own choice of columns is no trouble, and an ID among the predictors is. */
const isPrinted = ({ code, severity }: Notice): boolean =>
  !FOR_THE_OPERATOR.has(code) && !(code === 'id-column' && severity === 'info');

/** A hyphen that starts a number, or its exponent, is a minus sign. */
export const withMinus = (text: string): string =>
  text.replace(/(?<![\p{L}\p{N})\]%_'-])-(?=[\d∞])|(?<=\de)-(?=\d)/gu, '−');

const typeset = (table: TableBlock): TableBlock => ({ ...table, rows: table.rows.map((row) => row.map(withMinus)) });

/** Numbers the tables and the figures, and leaves out notices for the operator, and the charts that `hasPicture` rules out. */
export function forPrint(
  reports: readonly Report[],
  hasPicture: (chart: ChartBlock) => boolean = () => true,
): Report[] {
  const counts = { table: 0, chart: 0 };
  const told = new Set<string>();
  const printed = (block: Block): Block[] => {
    if (block.kind === 'notice') {
      const message = withMinus(block.finding ?? block.message);
      if (!isPrinted(block) || (block.severity !== 'summary' && told.has(message))) return [];
      told.add(message);
      return [{ ...block, message, remedies: [] }];
    }
    if (block.kind === 'chart' && !hasPicture(block)) return [];
    const number = ++counts[block.kind];
    const notes = block.notes?.filter(Boolean).map(withMinus);
    if (block.kind === 'table')
      return [{ ...typeset(withDecimals(block, true)), title: t('Table {0}. {1}', number, block.title), notes }];
    return [{ ...block, title: t('Figure {0}. {1}', number, block.title), notes }];
  };
  return reports
    .map(({ title, sections }) =>
      reportOf(
        title,
        sections.map((section) => ({ ...section, folded: false, blocks: section.blocks.flatMap(printed) })),
      ),
    )
    .filter(({ sections }) => sections.length > 0);
}
