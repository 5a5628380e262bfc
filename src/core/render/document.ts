import type { ChartBlock, Report } from '../report/report';

/** A chart drawn by the editor. Sizes are in CSS pixels, and the PNG is in base 64. */
export interface Picture {
  png: string;
  width: number;
  height: number;
}

export interface ReportDocument {
  title: string;
  language: string;
  reports: Report[];
  /** Charts without a picture are left out. */
  pictureOf(chart: ChartBlock): Picture | undefined;
}

export const chartsOf = (reports: readonly Report[]): ChartBlock[] =>
  reports.flatMap(({ sections }) => sections.flatMap(({ blocks }) => blocks.filter((block) => block.kind === 'chart')));

/** Pairs the charts, in order, with their pictures, and drops the sections that would then be empty. */
export function documentOf(
  title: string,
  language: string,
  reports: readonly Report[],
  pictures: readonly Picture[] = [],
): ReportDocument {
  const byChart = new Map(chartsOf(reports).map((chart, at) => [chart, pictures.at(at)]));
  const shown = reports.map((report) => ({
    ...report,
    sections: report.sections.filter(({ blocks }) =>
      blocks.some((block) => block.kind !== 'chart' || byChart.get(block)),
    ),
  }));
  return { title, language, reports: shown, pictureOf: (chart) => byChart.get(chart) };
}

/** Text on one line, without the control characters that could steer a terminal or break an XML file. */
export const oneLine = (text: string): string =>
  text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu, ' ');
