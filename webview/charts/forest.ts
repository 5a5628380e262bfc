// A forest plot: Chart.js gives the axis, and the rows are written and drawn around it.
import type { Chart } from 'chart.js';
import { sum } from '../../src/core/math/vectors';
import type { ChartBlock, Forest, Series } from '../../src/core/report/report';
import type { Diagram } from './diagram';
import { fontOf, LINE_HEIGHT, signed, stroke, textWidth, wrapped, writeLines } from './text';
import type { Theme } from './theme';

const LABEL_COLUMNS = 40;
const INDENT = 12;
const GAP = 14;
const ROW_GAP = 5;
const AXIS_HEIGHT = 46;
const LEAST_PLOT = 150;

function layoutOf(
  { table: { columns, rows, indents = [] } }: Forest,
  theme: Theme,
): { head: string[][]; labels: string[][]; widths: number[]; tops: number[]; headHeight: number } {
  const head = columns.map((heading) => wrapped(heading, 12));
  const labels = rows.map(([label]) => wrapped(signed(label, theme), LABEL_COLUMNS));
  const widths = columns.map((_, at) => {
    const cells =
      at === 0
        ? textWidth(labels.flat(), fontOf(theme, true)) + (indents.length > 0 ? INDENT : 0)
        : textWidth(
            rows.map((row) => row[at]),
            fontOf(theme),
          );
    return Math.max(cells, textWidth(head[at], fontOf(theme, true))) + GAP;
  });
  const tops = [0];
  for (const { length } of labels) tops.push(tops[tops.length - 1] + length * LINE_HEIGHT + ROW_GAP);
  return { head, labels, widths, tops, headHeight: LINE_HEIGHT * Math.max(...head.map(({ length }) => length)) + 10 };
}

function drawMarks(
  { ctx: pen, scales: { x: scale }, chartArea: { left, right } }: Chart,
  { x, y, low = [], high = [] }: Series,
  middleOf: (row: number) => number,
): void {
  const place = (value: number): number =>
    Math.max(left, Math.min(right, scale.getPixelForValue(Math.max(scale.min, Math.min(scale.max, value)))));
  y.forEach((row, at) => {
    const middle = middleOf(row);
    const arrow = (tip: number, direction: number): void =>
      stroke(pen, [tip - 5 * direction, middle - 3.5], [tip, middle], [tip - 5 * direction, middle + 3.5]);
    if (low[at] != null && high[at] != null) stroke(pen, [place(low[at]), middle], [place(high[at]), middle]);
    if (low[at] != null && low[at] < scale.min) arrow(left, -1);
    if (high[at] > scale.max) arrow(right, 1);
    if (x[at] >= scale.min && x[at] <= scale.max) pen.fillRect(place(x[at]) - 3.5, middle - 3.5, 7, 7);
  });
}

export function forestDiagram(chart: ChartBlock, forest: Forest, theme: Theme): Diagram {
  const {
    before,
    table: { rows, indents = [] },
  } = forest;
  const { head, labels, widths, tops, headHeight } = layoutOf(forest, theme);
  return {
    height: headHeight + tops[rows.length] + AXIS_HEIGHT,
    leastWidth: sum(widths) + LEAST_PLOT + GAP,
    padding: { left: sum(widths.slice(0, before)) + GAP / 2, right: sum(widths.slice(before)), top: headHeight },
    hasAxis: true,
    paint(drawn) {
      const {
        ctx: pen,
        width,
        chartArea: { top, bottom },
        scales,
      } = drawn;
      const middleOf = (row: number): number =>
        top + (((tops[row] + tops[row + 1]) / 2) * (bottom - top)) / tops[rows.length];
      const writeCell = (lines: readonly string[], column: number, y: number, isIndented = false): void => {
        const end =
          column < before ? sum(widths.slice(0, column + 1)) - GAP / 2 : width - 1 - sum(widths.slice(column + 1));
        if (column === 0) writeLines(pen, lines, isIndented ? 1 + INDENT : 1, y, 'left');
        else writeLines(pen, lines, end, y, 'right');
      };
      pen.fillStyle = pen.strokeStyle = theme.text;
      pen.font = fontOf(theme, true);
      head.forEach((lines, column) => writeCell(lines, column, top - 5 - (lines.length * LINE_HEIGHT) / 2));
      pen.lineWidth = 1;
      stroke(pen, [0, top - 2], [width, top - 2]);
      rows.forEach((cells, row) =>
        cells.forEach((text, column) => {
          pen.font = fontOf(theme, column === 0 && indents.length > 0 && !indents.includes(row));
          writeCell(column === 0 ? labels[row] : [text], column, middleOf(row), indents.includes(row));
        }),
      );
      pen.setLineDash([2, 3]);
      stroke(pen, [scales.x.getPixelForValue(1), top], [scales.x.getPixelForValue(1), bottom]);
      pen.setLineDash([]);
      pen.lineWidth = 1.3;
      pen.fillStyle = pen.strokeStyle = theme.palette[0];
      drawMarks(drawn, chart.series[0], middleOf);
    },
  };
}
