import {
  BarController,
  BarElement,
  Chart,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  Tooltip,
  type ChartOptions,
  type Scale,
  type ScaleOptions,
} from 'chart.js';
import type { Picture } from '../../src/core/render/document';
import type { Axis, ChartBlock, Series } from '../../src/core/report/report';
import { roundWidth } from '../../src/core/stats/summary';
import { formatPercent, formatValue, shorten } from '../../src/core/text/format';
import { datasets, type Point } from './datasets';
import { diagramOf, type Diagram } from './diagram';
import { LINE_HEIGHT, signed, wrapped } from './text';
import { PAPER, type Theme } from './theme';

Chart.register(
  BarController,
  BarElement,
  LineController,
  LineElement,
  PointElement,
  LinearScale,
  LogarithmicScale,
  Filler,
  Legend,
  Tooltip,
);

export type Drawn = Chart<'line' | 'bar', Point[]>;

export function coordinateText({ categories, scale }: Axis, value: number): string {
  if (categories) return categories[Math.round(value)] ?? '';
  return scale === 'percent' ? formatPercent(value, 2) : formatValue(value, 6);
}

/** Round ratios, thinned until they fit. */
function logTicks({ min, max }: Scale, most: number): number[] {
  // So close to 1, round ratios are evenly spaced.
  if (max / min < 1.6) {
    const step = roundWidth((max - min) / (most - 1));
    return Array.from({ length: most + 1 }, (_, at) => (Math.ceil(min / step) + at) * step).filter(
      (value) => value <= max,
    );
  }
  const decades = Array.from(
    { length: Math.min(700, Math.ceil(Math.log10(max / min)) + 2) },
    (_, at) => 10 ** (Math.floor(Math.log10(min)) + at),
  );
  const options = [
    [1, 1.1, 1.2, 1.3, 1.4, 1.5, 2, 3, 4, 5, 6, 7, 8, 9],
    [1, 1.5, 2, 3, 5, 7],
    [1, 2, 5],
    [1, 3],
    [1],
  ].map((steps) =>
    decades.flatMap((decade) => steps.map((step) => step * decade)).filter((value) => value >= min && value <= max),
  );
  const ticks = options.find(({ length }) => length <= most) ?? options[4];
  return ticks.filter((_, at) => at % Math.ceil(ticks.length / most) === 0);
}

const labelLines = (text: string, { size, x }: ChartBlock, axis: Axis): string[] =>
  wrapped(shorten(text, 120), size === 'small' ? 18 : axis === x ? 16 : 28);

function scaleOptions(axis: Axis, chart: ChartBlock, theme: Theme): ScaleOptions<'linear'> {
  const { title, categories, scale, min, max, tickStep } = axis;
  const font = { family: theme.font, size: 11 };
  const tickText = (value: number): string | string[] =>
    categories
      ? labelLines(categories[value] ?? '', chart, axis)
      : signed(scale === 'percent' ? `${formatValue(100 * value, 4)}%` : formatValue(value, 6), theme);
  const fixTicks =
    (values: (own: Scale) => number[]) =>
    (own: Scale): void =>
      void (own.ticks = values(own).map((value) => ({ value })));
  const hasBars = chart.series.some(({ mark }) => mark === 'bars');
  return {
    type: (scale === 'log' ? 'logarithmic' : 'linear') as 'linear',
    title: {
      display: true,
      text: wrapped(title, chart.size === 'small' ? 40 : axis === chart.y ? 36 : 56),
      color: theme.text,
      font,
    },
    ticks: {
      color: theme.text,
      font,
      maxRotation: categories ? 45 : 0,
      maxTicksLimit: categories ? undefined : 8,
      autoSkip: !categories,
      includeBounds: false,
      stepSize: tickStep,
      precision: scale === 'whole' ? 0 : undefined,
      // A tick that is reached by adding steps may miss 0 by rounding.
      callback: (value) => tickText(tickStep && Math.abs(Number(value)) < 1e-9 * tickStep ? 0 : Number(value)),
    },
    grid: {
      color: theme.grid,
      display: !categories && !(hasBars && axis === chart.x && chart.bars === 'touching'),
      offset: false,
    },
    border: { color: theme.grid },
    stacked: chart.bars === 'stacked',
    min,
    max,
    ...(axis === chart.x && (chart.bars === 'touching' || !hasBars) && { offset: false }),
    ...(scale === 'log' && { afterBuildTicks: fixTicks((own) => logTicks(own, chart.diagram ? 7 : 8)) }),
    // Categories lie on a number line, so that intervals and guides can stand between them.
    ...(categories && {
      min: -0.5,
      max: categories.length - 0.5,
      offset: false,
      reverse: axis === chart.y,
      afterBuildTicks: fixTicks(() => categories.map((_, at) => at)),
    }),
  };
}

/** The share of a chart's height that a histogram along its foot takes. */
const DENSITY_SHARE = 0.15;

function diagramOptions(chart: ChartBlock, theme: Theme, diagram: Diagram): ChartOptions<'line' | 'bar'> {
  const x = {
    ...scaleOptions(chart.x, chart, theme),
    display: diagram.hasAxis,
    border: { color: theme.text },
    grid: { drawOnChartArea: false, color: theme.text, tickLength: 4 },
  };
  return {
    animation: false,
    maintainAspectRatio: false,
    layout: { padding: diagram.padding },
    scales: { x, y: { display: false } },
    plugins: { legend: { display: false }, tooltip: { enabled: false } },
  };
}

function optionsOf(chart: ChartBlock, theme: Theme): ChartOptions<'line' | 'bar'> {
  const diagram = diagramOf(chart, theme);
  if (diagram) return diagramOptions(chart, theme, diagram);
  const isNamed = ({ mark, name }: Series): boolean => name !== '' && !['band', 'contour', 'density'].includes(mark);
  const density = chart.series.find(({ mark }) => mark === 'density');
  return {
    animation: false,
    maintainAspectRatio: false,
    locale: 'en-US',
    indexAxis: chart.y.categories && chart.series[0].mark === 'bars' ? 'y' : 'x',
    layout: { padding: { top: 8, right: 10 } },
    scales: {
      x: scaleOptions(chart.x, chart, theme),
      y: scaleOptions(chart.y, chart, theme),
      ...(density && { density: { axis: 'y', display: false, min: 0, max: Math.max(...density.y) / DENSITY_SHARE } }),
    },
    plugins: {
      legend: {
        display: chart.series.filter(isNamed).length > 1,
        position: 'bottom',
        labels: {
          color: theme.text,
          font: { family: theme.font, size: 11 },
          usePointStyle: true,
          boxHeight: 7,
          padding: 10,
          filter: ({ text }) => !!text,
        },
        onClick: () => undefined,
      },
      tooltip: {
        filter: ({ dataset }, at) => !!dataset.label && at < 5,
        callbacks: {
          title: () => '',
          label: ({ dataset, raw }) =>
            `${dataset.label}: ${coordinateText(chart.x, (raw as Point).x)}, ${coordinateText(chart.y, (raw as Point).y)}`,
        },
      },
    },
  };
}

export function draw(
  canvas: HTMLCanvasElement,
  chart: ChartBlock,
  theme: Theme,
  more: ChartOptions<'line' | 'bar'> = {},
): Drawn {
  const diagram = diagramOf(chart, theme);
  const afterDraw = (drawn: Chart): void => {
    drawn.ctx.save();
    diagram?.paint(drawn);
    drawn.ctx.restore();
  };
  return new Chart<'line' | 'bar', Point[]>(canvas, {
    type: 'line',
    data: { datasets: diagram ? [] : datasets(chart, theme) },
    options: { ...optionsOf(chart, theme), ...more },
    plugins: [{ id: 'diagram', afterDraw }],
  });
}

export function redraw(drawn: Drawn, chart: ChartBlock, theme: Theme): void {
  // Chart.js keeps a dataset's drawn elements for as long as the object stays the same.
  const old = drawn.data.datasets;
  const next = datasets(chart, theme);
  const isAlike =
    old.length === next.length &&
    old.every((dataset, at) => Object.keys(dataset).join() === Object.keys(next[at]).join());
  drawn.data.datasets = isAlike ? old.map((dataset, at) => Object.assign(dataset, next[at])) : next;
  drawn.options = optionsOf(chart, theme);
  drawn.update('none');
}

export function heightOf(chart: ChartBlock, theme: Theme): number {
  const { size, y } = chart;
  const lines = Math.max(1, ...(y.categories ?? []).map((text) => labelLines(text, chart, y).length));
  return (
    diagramOf(chart, theme)?.height ??
    Math.max(
      size === 'small' ? 170 : size === 'large' ? 420 : 270,
      (6 + LINE_HEIGHT * lines) * (y.categories?.length ?? 0) + (size === 'small' ? 60 : 95),
    )
  );
}

const PIXELS_AN_INCH = 96;
/** A journal's column and page, 85 and 175 mm, and what suits a report's text. */
const WIDTHS = { column: 321, page: 661, report: 460 };

/** The chart on white paper. A diagram is never narrower than its text needs. */
export function pictureOf(chart: ChartBlock, dpi: number, across: keyof typeof WIDTHS): Picture {
  const diagram = diagramOf(chart, PAPER);
  const usual = chart.size === 'small' && across === 'report' ? 310 : WIDTHS[across];
  const width = Math.ceil(diagram ? Math.max(WIDTHS.page, diagram.leastWidth) : usual);
  const height = Math.max(heightOf(chart, PAPER), diagram ? 0 : Math.round(0.62 * width));
  // One that is wider than the page is shrunk to it.
  const shrinking = Math.min(1, WIDTHS.page / width);
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const drawn = draw(canvas, chart, PAPER, { responsive: false, devicePixelRatio: (shrinking * dpi) / PIXELS_AN_INCH });
  Object.assign(drawn.ctx, { globalCompositeOperation: 'destination-over', fillStyle: PAPER.background }).fillRect(
    0,
    0,
    width + 1,
    height + 1,
  );
  const png = canvas.toDataURL('image/png').split(',')[1];
  drawn.destroy();
  return { png, width: Math.round(shrinking * width), height: Math.round(shrinking * height), dpi };
}
