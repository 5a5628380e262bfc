import type { ChartDataset } from 'chart.js';
import type { ChartBlock, Series } from '../../src/core/report/report';
import { faded, type Theme } from './theme';

export type Point = { x: number; y: number };
/** A dataset with no label stays out of the legend and the tooltips. */
export type Dataset = ChartDataset<'line' | 'bar', Point[]>;

const DASHES = [[], [7, 3], [2, 2], [9, 3, 2, 3], [12, 4], [4, 4]];
const SHAPES = ['circle', 'rectRot', 'triangle', 'rect'];

const pointsOf = (x: readonly number[], y: readonly number[]): Point[] =>
  x.map((value, at) => ({ x: value ?? NaN, y: y[at] ?? NaN }));

/** Area grows with the number of rows that a point stands for. */
function radii({ counts, x }: Series, most: number): number | number[] {
  if (!counts) return x.length > 30 ? 3 : 5;
  return counts.map((count) => (most === 1 ? 3 : 2 + Math.min(5, most / 2) * Math.sqrt(count / most)));
}

function datasetsOf(series: Series, index: number, chart: ChartBlock, theme: Theme): Dataset[] {
  const { name: label, mark, x, y, low = [], high = [], colour: slot = index } = series;
  const colour = theme.palette[slot % theme.palette.length];
  const turn = chart.series.filter((own) => own.mark === 'line').indexOf(series);
  const line = {
    type: 'line' as const,
    label,
    data: pointsOf(x, y),
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: 2,
    pointRadius: 0,
    pointHitRadius: 5,
    pointStyle: 'line',
  };
  const dots = {
    ...line,
    showLine: false,
    pointStyle: theme.isPaper || (slot === 1 && series.counts) ? SHAPES[slot % SHAPES.length] : 'circle',
    borderWidth: 0,
    clip: false as const,
  };
  switch (mark) {
    case 'line':
      // Past the palette's end, dashes tell lines of one colour apart.
      return [
        {
          ...line,
          borderDash: DASHES[(theme.isPaper ? turn : Math.floor(slot / theme.palette.length)) % DASHES.length],
          ...(x.length === 1 && { pointStyle: 'circle', pointRadius: 3 }),
        },
      ];
    case 'guide':
      return [{ ...line, borderColor: faded(theme.text, 0.75), borderWidth: 1.5, borderDash: [2, 3] }];
    case 'knots':
      return [{ ...dots, pointStyle: 'circle', pointRadius: 3, backgroundColor: theme.text, clip: undefined }];
    case 'density':
      return [
        {
          type: 'bar',
          data: line.data,
          yAxisID: 'density',
          backgroundColor: faded(theme.text, 0.22),
          barPercentage: 0.92,
          categoryPercentage: 1,
        },
      ];
    case 'contour':
      return [{ ...line, label: undefined, borderColor: faded(theme.text, 0.35), borderWidth: 1, tension: 0.2 }];
    case 'points': {
      const most = Math.max(1, ...chart.series.flatMap(({ counts = [] }) => counts));
      return [
        {
          ...dots,
          pointRadius: radii(series, most),
          backgroundColor: faded(colour, series.counts || x.length > 30 ? 0.55 : 1),
        },
      ];
    }
    case 'band': {
      const edge = { ...line, label: undefined, borderWidth: 0, backgroundColor: faded(colour, 0.18) };
      return [
        { ...edge, data: pointsOf(x, low) },
        { ...edge, data: pointsOf(x, high), fill: '-1' },
      ];
    }
    case 'interval':
      return [
        { ...dots, pointRadius: 4.5 },
        { ...line, label: undefined, data: y.flatMap((at, row) => pointsOf([low[row], high[row], NaN], [at, at, at])) },
      ];
    case 'bars': {
      const width =
        chart.bars === 'touching' ? { barPercentage: 0.94, categoryPercentage: 1 } : { maxBarThickness: 56 };
      return [
        { type: 'bar', label, data: line.data, backgroundColor: faded(colour, 0.85), pointStyle: 'rect', ...width },
      ];
    }
  }
}

export const datasets = (chart: ChartBlock, theme: Theme): Dataset[] =>
  chart.series.flatMap((series, index) => datasetsOf(series, index, chart, theme));
