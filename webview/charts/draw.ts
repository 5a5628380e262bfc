import {
  BarController,
  BarElement,
  Chart,
  type ChartOptions,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  type Scale,
  type ScaleOptions,
  Tooltip,
} from 'chart.js';
import type { Picture } from '../../src/core/render/document';
import type { Axis, ChartBlock } from '../../src/core/report/report';
import { formatPercent, formatValue, shorten } from '../../src/core/text/format';
import { datasets, type Point } from './datasets';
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
function logTicks({ min, max }: Scale): number[] {
  const decades = Array.from(
    { length: Math.min(700, Math.ceil(Math.log10(max / min)) + 2) },
    (_, at) => 10 ** (Math.floor(Math.log10(min)) + at),
  );
  const options = [[1, 1.1, 1.2, 1.3, 1.4, 1.5, 2, 3, 4, 5, 6, 7, 8, 9], [1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1]].map(
    (steps) =>
      decades.flatMap((decade) => steps.map((step) => step * decade)).filter((value) => value >= min && value <= max),
  );
  const ticks = options.find(({ length }) => length <= 8) ?? options[3];
  return ticks.filter((_, at) => at % Math.ceil(ticks.length / 8) === 0);
}

function scaleOptions(axis: Axis, chart: ChartBlock, theme: Theme): ScaleOptions<'linear'> {
  const { title, categories, scale, min, max, tickStep } = axis;
  const font = { family: theme.font, size: 11 };
  const tickText = (value: number): string =>
    categories
      ? shorten(categories[value] ?? '', 24)
      : scale === 'percent'
        ? `${formatValue(100 * value, 4)}%`
        : formatValue(value, 6);
  const fixTicks =
    (values: (own: Scale) => number[]) =>
    (own: Scale): void =>
      void (own.ticks = values(own).map((value) => ({ value })));
  const hasBars = chart.series.some(({ mark }) => mark === 'bars');
  return {
    type: (scale === 'log' ? 'logarithmic' : 'linear') as 'linear',
    title: { display: true, text: shorten(title, 48), color: theme.text, font },
    ticks: {
      color: theme.text,
      font,
      maxRotation: categories ? 45 : 0,
      maxTicksLimit: categories ? undefined : 8,
      autoSkip: !categories,
      includeBounds: false,
      stepSize: tickStep,
      precision: scale === 'whole' ? 0 : undefined,
      callback: (value) => tickText(Number(value)),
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
    ...(axis === chart.x && chart.bars === 'touching' && { offset: false }),
    ...(scale === 'log' && { afterBuildTicks: fixTicks(logTicks) }),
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

function optionsOf(chart: ChartBlock, theme: Theme): ChartOptions<'line' | 'bar'> {
  const isNamed = ({ mark }: ChartBlock['series'][number]): boolean => mark !== 'band' && mark !== 'contour';
  return {
    animation: false,
    maintainAspectRatio: false,
    locale: 'en-US',
    indexAxis: chart.y.categories && chart.series[0].mark === 'bars' ? 'y' : 'x',
    layout: { padding: { top: 8, right: 10 } },
    scales: { x: scaleOptions(chart.x, chart, theme), y: scaleOptions(chart.y, chart, theme) },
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
  return new Chart<'line' | 'bar', Point[]>(canvas, {
    type: 'line',
    data: { datasets: datasets(chart, theme) },
    options: { ...optionsOf(chart, theme), ...more },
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

export function heightOf({ size, y }: ChartBlock): number {
  return Math.max(
    size === 'small' ? 170 : size === 'large' ? 420 : 270,
    20 * (y.categories?.length ?? 0) + (size === 'small' ? 60 : 95),
  );
}

/** The chart on white paper, at twice the screen's resolution. */
export function pictureOf(chart: ChartBlock): Picture {
  const width = chart.size === 'small' ? 310 : 460;
  const height = heightOf(chart);
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const drawn = draw(canvas, chart, PAPER, { responsive: false, devicePixelRatio: 2 });
  Object.assign(drawn.ctx, { globalCompositeOperation: 'destination-over', fillStyle: PAPER.background }).fillRect(
    0,
    0,
    width,
    height,
  );
  const png = canvas.toDataURL('image/png').split(',')[1];
  drawn.destroy();
  return { png, width, height };
}
