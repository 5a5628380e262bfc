import { t } from '@vscode/l10n';
import { parseDate } from '../cells/dates';
import { centuryNotices, dateQuestion, evidentOrder, noteDate } from '../cells/interpret-dates';
import { bareNumbers } from '../cells/interpret-numbers';
import { addEvidence, hasFractions, noEvidence } from '../cells/numbers';
import type { ColumnPlan } from '../cells/raw-column';
import type { Job } from '../parallel/job';
import { attemptAsync, info, Refusal, refuse, type Attempt, type Notice } from '../report/notice';
import { chooseEncoding } from '../sources/csv/lines';
import { planColumns, readHeadColumns } from '../sources/read-file';
import type { Layout, OpenFile } from '../sources/source';
import { openFile } from '../sources/sources';
import { optionsOf, type Analysis, type DecimalMark, type Reading } from '../spec/analysis';
import type { SavedInput, SavedModel } from '../spec/saved-model';
import { quoted, suggestion } from '../text/phrases';
import { outcomeLineage, scoringLineage } from './lineage';
import type { FileInput } from './read-input';
import { currencyNotices, fileFindings, settleDecimal, settlePercent, type Findings } from './settle-inputs';

/** What the user has said about the file to score: how it is read, and which filters were for training only. */
export type ScoringChoices = Pick<Analysis, 'reading' | 'columns' | 'steps'>;

/** A file to score, with the place and the reading of each of the model's columns settled from the whole file. */
export interface Input {
  file: OpenFile;
  inputs: FileInput[];
  plans: ColumnPlan[];
  hasOutcome: boolean;
  decimal: DecimalMark;
  notices: Notice[];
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
  const required = among(scoringLineage(model).inputs);
  const optional = among(outcomeLineage(model).inputs);
  const absent = required.find((input) => placeOf(layout, input) === -1);
  if (absent)
    refuse(
      'unknown-column',
      `${t('The model needs the column {0}, which this file lacks.', quoted(absent.source))} ${suggestion(absent.source, layout.names)}`,
    );
  const hasOutcome = optional.every((input) => placeOf(layout, input) !== -1);
  return { inputs: [...new Set([...required, ...(hasOutcome ? optional : [])])], hasOutcome };
}

const hasNumbers = ({ type, ofNumbers }: SavedInput): boolean => type === 'number' || ofNumbers;

/** Goes through the file once before any row is written, since the last line may settle how the first is read. */
async function survey(
  file: OpenFile,
  inputs: readonly SavedInput[],
  plans: readonly ColumnPlan[],
): Promise<Findings[]> {
  const found = inputs.map((): Findings => ({
    numbers: noEvidence(),
    dates: { dayOnly: 0, monthOnly: 0 },
    largestBare: 0,
  }));
  for await (const { columns } of file.batches(plans, t('Checking the file'))) {
    columns.forEach((raw, at) => {
      const own = found[at];
      if (hasNumbers(inputs[at])) addEvidence(own.numbers, raw.evidence);
      if (inputs[at].allPercents)
        for (const size of bareNumbers(raw)) own.largestBare = Math.max(own.largestBare, size);
      for (const text of inputs[at].type === 'date' ? raw.texts : []) {
        const date = parseDate(text);
        if (date) noteDate(own.dates, text, date);
      }
    });
  }
  return found;
}

async function openAs(
  job: Job,
  model: SavedModel,
  path: string,
  { reading, columns }: ScoringChoices,
  rangeBytes?: number,
): Promise<Input> {
  const opened = await openFile(job, path, reading, { rangeBytes });
  const { layout } = opened;
  const matched = matchInputs(model, layout);
  const inputs = matched.inputs.map((input) => ({ ...input, source: layout.names[placeOf(layout, input)] }));
  const head = await readHeadColumns(opened);
  const guesses = planColumns(layout, head, { path, reading, columns: [] });

  const first = inputs.map((input) => ({
    ...guesses[placeOf(layout, input)],
    asNumbers: input.type === 'number' && !input.allPercents && input.levels.length === 0,
  }));
  const found = await survey(opened, inputs, first);
  const others = head.filter(({ index }) => guesses[index].asNumbers && !first.some((plan) => plan.index === index));
  const file = fileFindings(
    model,
    layout,
    inputs,
    found,
    others.map(({ evidence }) => evidence),
  );

  const notices: Notice[] = [];
  const settled = inputs.map((input, at): FileInput & { decimal: DecimalMark } => {
    const { numbers, dates } = found[at];
    const said = optionsOf(columns, input.source);
    const ofDates = {
      dateOrder: said.dateOrder ?? evidentOrder(dates) ?? input.dateOrder,
      yearsFrom: said.yearsFrom ?? reading.yearsFrom ?? input.yearsFrom ?? model.reading.yearsFrom,
    };
    const question = dateQuestion(dates, { ...said, ...ofDates });
    if (question) throw new Refusal(question);
    notices.push(...centuryNotices(dates, { ...said, ...ofDates }), ...currencyNotices(input, numbers));
    return {
      ...input,
      ...ofDates,
      ...(input.type === 'number' && settlePercent(input, found[at], said.percent)),
      decimal: said.decimal ?? reading.decimal ?? settleDecimal(input, numbers, file, notices),
      missing: [...input.missing, ...reading.missing, ...said.missing],
    };
  });
  const plans = settled.map(({ decimal, percent }, at) => ({
    index: first[at].index,
    asNumbers: first[at].asNumbers && !(percent === 'fractions' && found[at].numbers.percents > 0),
    decimal,
  }));
  // The probabilities are written as the file's own fractions are.
  const marks = new Set(settled.filter((_, at) => hasFractions(found[at].numbers)).map(({ decimal }) => decimal));
  const decimal = reading.decimal ?? (marks.size === 1 ? [...marks][0] : file.choose(noEvidence()).mark);
  return { file: opened, plans, hasOutcome: matched.hasOutcome, notices, inputs: settled, decimal };
}

/** Reads the file as it shows itself to be written or, if that fails, with the choices that the training file needed. */
export async function openInput(
  job: Job,
  model: SavedModel,
  path: string,
  choices: ScoringChoices,
  rangeBytes?: number,
): Promise<Input> {
  const trained = model.reading;
  const own = {
    ...choices.reading,
    skipLabels: choices.reading.skipLabels && trained.skipLabels,
    skipFooter: choices.reading.skipFooter && trained.skipFooter,
  };
  const open = (reading: Reading): Promise<Attempt<Input>> =>
    attemptAsync(() => openAs(job, model, path, { ...choices, reading }, rangeBytes));
  const asItIs = await open(own);
  const isEncoding = asItIs.problem?.code === 'encoding' && own.encoding === 'utf-8';
  const encoding = isEncoding ? trained.encoding : own.encoding;
  const sheet = asItIs.problem?.remedies.some(({ label }) => own.sheet === null && label === trained.sheet)
    ? trained.sheet
    : own.sheet;
  const first = encoding === own.encoding && sheet === own.sheet ? asItIs : await open({ ...own, encoding, sheet });
  const { value, problem } = first.problem
    ? await open({
        ...own,
        encoding,
        sheet,
        delimiter: own.delimiter ?? (trained.format === 'text' ? trained.delimiter : null),
        headerLine: own.headerLine ?? (trained.format === 'parquet' ? null : trained.headerLine),
        multilineCells: own.multilineCells ?? trained.multilineCells,
      })
    : first;
  // A question about the cells shows that the columns were found.
  if (problem)
    throw new Refusal(
      problem.remedies.some(({ edit }) => edit?.kind === 'column') ? problem : (first.problem ?? problem),
    );
  if (isEncoding)
    value.notices.push(
      info(
        'training-encoding',
        t('The file is not UTF-8, so it was read as {0}, like the training file.', encoding.toUpperCase()),
        chooseEncoding(),
      ),
    );
  if (sheet !== own.sheet)
    value.notices.push(
      info(
        'training-sheet',
        t('Several sheets hold data. {0} was read, as in training.', quoted(sheet ?? '')),
        ...(asItIs.problem?.remedies.filter(({ label }) => label !== sheet) ?? []),
      ),
    );
  return value;
}
