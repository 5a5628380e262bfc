import type { ChartBlock, Report } from '../report/report';
import { forPrint } from './print';

/** A chart drawn by the editor. Sizes are in CSS pixels, and the PNG is in base 64. */
export interface Picture {
  png: string;
  width: number;
  height: number;
  dpi: number;
}

export interface ReportDocument {
  title: string;
  language: string;
  reports: Report[];
  pictureOf(chart: ChartBlock): Picture;
}

export const chartsOf = (reports: readonly Report[]): ChartBlock[] =>
  reports.flatMap(({ sections }) => sections.flatMap(({ blocks }) => blocks.filter((block) => block.kind === 'chart')));

/** `pictures` are those of the charts, in order. */
export function documentOf(
  title: string,
  language: string,
  reports: readonly Report[],
  pictures: readonly Picture[] = [],
): ReportDocument {
  const drawn = new Set(chartsOf(reports).slice(0, pictures.length));
  const printed = forPrint(reports, (chart) => drawn.has(chart));
  const byChart = new Map(chartsOf(printed).map((chart, at) => [chart, pictures[at]]));
  return { title, language, reports: printed, pictureOf: (chart) => byChart.get(chart) as Picture };
}

/** Text on one line, without the control characters that could steer a terminal or break an XML file. */
export const oneLine = (text: string): string =>
  text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu, ' ');
