import { t } from '@vscode/l10n';
import { parseDate } from '../csv/dates';
import { decimalChooser } from '../csv/decimal-mark';
import { decimalNotice } from '../csv/file-notices';
import { type DateEvidence, evidentOrder, noteDate } from '../csv/interpret-dates';
import type { Layout } from '../csv/layout';
import { addEvidence, noEvidence } from '../csv/numbers';
import { findRanges, RANGE_BYTES } from '../csv/ranges';
import { type Cells, type ColumnPlan, readCells } from '../csv/read-cells';
import { planColumns, readHeadColumns } from '../csv/read-csv';
import type { Range } from '../csv/records';
import type { Job } from '../parallel/job';
import { type Notice, refuse } from '../report/notice';
import type { DecimalMark, Reading } from '../spec/analysis';
import type { SavedInput, SavedModel } from '../spec/saved-model';
import { quoted, suggestion } from '../text/phrases';
import { outcomeLineage, scoringLineage } from './lineage';

/** A file to score, with the place and the reading of each of the model's columns settled from the whole file. */
export interface Input {
  ranges: Range[];
  inputs: SavedInput[];
  plans: ColumnPlan[];
  hasOutcome: boolean;
  decimal: DecimalMark;
  notices: Notice[];
}

/** How many ranges are in memory at a time. */
const WINDOW_RANGES = 16;

export async function* windows(
  job: Job,
  layout: Layout,
  ranges: readonly Range[],
  plans: readonly ColumnPlan[],
  stage: string,
): AsyncGenerator<Cells> {
  let carry = '';
  for (let from = 0; from < ranges.length; from += WINDOW_RANGES) {
    await job.pause({ stage, fraction: from / ranges.length });
    const [first, ...rest] = ranges.slice(from, from + WINDOW_RANGES);
    const cells = await readCells(job, layout, [{ ...first, carry }, ...rest], plans);
    carry = cells.carry;
    yield cells;
  }
}

/** By its name in the training file, by the name that it was given, or by either in another case. */
function placeOf({ names }: Layout, { source, name }: SavedInput): number {
  const exact = [source, name].map((wanted) => names.indexOf(wanted)).find((at) => at !== -1);
  const loose = names.flatMap((own, at) =>
    [source, name].some((wanted) => wanted.toLowerCase() === own.toLowerCase()) ? [at] : [],
  );
  return exact ?? (loose.length === 1 ? loose[0] : -1);
}

function matchInputs(model: SavedModel, layout: Layout): { inputs: SavedInput[]; hasOutcome: boolean } {
  const among = (names: readonly string[]): SavedInput[] => model.inputs.filter(({ name }) => names.includes(name));
  const [required, optional] = [among(scoringLineage(model).inputs), among(outcomeLineage(model).inputs)];
  const absent = required.find((input) => placeOf(layout, input) === -1);
  if (absent)
    refuse(
      'unknown-column',
      `${t('The model needs the column {0}, which this file lacks.', quoted(absent.source))} ${suggestion(absent.source, layout.names)}`,
    );
  const hasOutcome = optional.every((input) => placeOf(layout, input) !== -1);
  return { inputs: [...new Set([...required, ...(hasOutcome ? optional : [])])], hasOutcome };
}

/** Goes through the file once before any row is written, since the last line may settle how the first is read. */
export async function openInput(
  job: Job,
  model: SavedModel,
  layout: Layout,
  reading: Reading,
  rangeBytes = RANGE_BYTES,
): Promise<Input> {
  const { inputs, hasOutcome } = matchInputs(model, layout);
  const head = await readHeadColumns(job, layout);
  const guesses = planColumns(layout, head, { path: layout.path, reading, columns: [] });
  const ranges = await findRanges(job, layout, rangeBytes);
  const first = inputs.map((input) => ({ ...guesses[placeOf(layout, input)], asNumbers: input.type === 'number' }));
  const [numbers, dates] = [inputs.map(noEvidence), inputs.map((): DateEvidence => ({ dayOnly: 0, monthOnly: 0 }))];
  for await (const { columns } of windows(job, layout, ranges, first, t('Checking the file'))) {
    columns.forEach(({ evidence, texts }, at) => {
      if (inputs[at].type === 'number') addEvidence(numbers[at], evidence);
      for (const text of inputs[at].type === 'date' ? texts : []) {
        const date = parseDate(text);
        if (date) noteDate(dates[at], text, date);
      }
    });
  }

  const others = head.filter(({ index }) => guesses[index].asNumbers && !first.some((plan) => plan.index === index));
  const choose = decimalChooser([...numbers, ...others.map(({ evidence }) => evidence)], layout.delimiter);
  const notices: Notice[] = [];
  const plans = first.map((plan, at) => {
    const { mark, isGuess } = choose(numbers[at]);
    // Where the file cannot say, it is likeliest to be written like the training file.
    const decimal =
      reading.decimal ??
      (isGuess && layout.delimiter === model.reading.delimiter ? (inputs[at].decimal ?? mark) : mark);
    if (isGuess && !reading.decimal)
      notices.push(decimalNotice({ decimal, evidence: numbers[at] }, inputs[at].name, inputs[at].source));
    return { ...plan, decimal };
  });
  return {
    ranges,
    plans,
    hasOutcome,
    notices,
    inputs: inputs.map((input, at) => ({
      ...input,
      missing: [...input.missing, ...reading.missing],
      dateOrder: evidentOrder(dates[at]) ?? input.dateOrder,
    })),
    decimal: reading.decimal ?? choose(noEvidence()).mark,
  };
}
