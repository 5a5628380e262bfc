import { t } from '@vscode/l10n';
import { noEvidence } from '../../cells/numbers';
import { designColumns } from '../../model/coding/columns';
import { withTermLabels } from '../../model/coding/term-labels';
import { listParameters } from '../../model/design/parameters';
import { predictedClass } from '../../model/performance';
import { codedRows, predictWithIntervals, type Prediction } from '../../model/predict';
import { savedScorecard, scoresOf } from '../../model/scorecard/points';
import { warning, type Notice, type Remedy } from '../../report/notice';
import { scoringLineage } from '../../scoring/lineage';
import { savedEquation } from '../../scoring/load-model';
import { readInput } from '../../scoring/read-input';
import { Replay } from '../../scoring/replay';
import { mayBeFractions } from '../../scoring/settle-inputs';
import { filterRemedies } from '../../scoring/verdicts';
import type { ModelSpec } from '../../spec/model';
import type { SavedInput, SavedModel } from '../../spec/saved-model';
import type { Labels } from '../../table/labels';
import { cellText, findColumn, isMissingAt, type Table } from '../../table/table';
import { quoted } from '../../text/phrases';
import { tableOf, type Context } from '../context';
import { fitOf } from '../fit/fitted';
import { modelOf } from '../save/compute';

export interface Field {
  name: string;
  /** As typed, or else taken from the first complete row in use. */
  value: string;
  levels?: string[];
}

export interface CaseResult {
  fields: Field[];
  outcome: SavedModel['outcome'];
  labels: Labels;
  threshold: number;
  prediction?: Prediction & { predicted: number; score?: number };
  /** The case after the steps, if it can be scored. */
  row?: Table;
  /** What each term adds to each linear predictor. The intercept comes first. */
  contributions: { term: string; amounts: number[] }[];
  notices: Notice[];
}

const MOST_CHOICES = 500;

function contributionsOf(
  { coding, outcome }: SavedModel,
  estimates: Float64Array,
  row: readonly number[],
  offset?: number,
): CaseResult['contributions'] {
  const columns = designColumns(coding);
  const width = outcome.family === 'multinomial' ? outcome.classes.length - 1 : 1;
  const terms = [columns[0].name, ...coding.terms.map(({ label }) => label)].map((term) => ({
    term,
    amounts: new Array<number>(width).fill(0),
  }));
  listParameters(outcome.family, outcome.classes.length, columns.length).forEach(
    ({ linearPredictor = 0, column }, j) => {
      terms[columns[column].term + 1].amounts[Math.min(linearPredictor, width - 1)] += estimates[j] * row[column];
    },
  );
  // An ordinal model has thresholds in place of an intercept.
  return [
    ...terms.slice(Number(outcome.family === 'ordinal')),
    ...(coding.offset === null || offset === undefined
      ? []
      : [{ term: `offset(${coding.offset})`, amounts: [offset] }]),
  ];
}

/** One typed case, taken through exactly the path that scoring a file takes. */
export async function predictCase(context: Context, spec: ModelSpec, typed: readonly Field[]): Promise<CaseResult> {
  const model = await modelOf(context, spec);
  const read = await tableOf(context);
  const { setup } = await fitOf(context, spec);
  const lineage = scoringLineage(model);
  const inputs = model.inputs.filter(({ name }) => lineage.inputs.includes(name));
  const choicesOf = ({ name, levels }: SavedInput): string[] | undefined => {
    const coded = model.coding.variables.find(({ label }) => label === name);
    const isUntouched = !model.steps.some((step) => 'column' in step && step.column === name);
    const all = coded?.kind === 'category' && isUntouched ? coded.levels : levels;
    return all.length > 0 && all.length <= MOST_CHOICES ? all : undefined;
  };
  const { rows } = setup.sample;
  const sources = inputs.map(({ name }) => findColumn(read, name));
  const first = rows.find((row) => sources.every((column) => !isMissingAt(column, row))) ?? rows[0];
  const fields = inputs.map((input, at) => ({
    name: input.name,
    levels: choicesOf(input),
    value: typed.find(({ name }) => name === input.name)?.value ?? cellText(sources[at], first),
  }));

  const lines = Int32Array.of(1);
  const columns = inputs.map((input, at) => {
    const cell = fields[at].value.trim();
    // A lone comma in a typed number is a decimal mark where the training file has it so.
    const decimal = input.decimal === ',' && cell.includes(',') ? ',' : '.';
    return readInput(
      model,
      input,
      {
        index: at,
        asNumbers: false,
        decimal,
        codes: Int32Array.of(0),
        texts: [cell],
        counts: [1],
        evidence: noEvidence(),
      },
      { lines },
    );
  });
  const labels = withTermLabels({ columns: model.labels }, model.coding, model.steps);
  const common = { fields, labels, outcome: model.outcome, threshold: model.threshold };
  const unscored = (reason: string, ...remedies: Remedy[]): CaseResult => ({
    ...common,
    contributions: [],
    notices: [warning('unscored-rows', t('This case cannot be scored. {0}.', reason), ...remedies)],
  });
  const signed = inputs.find(
    (input, at) => input.type === 'number' && fields[at].value.includes('%') && mayBeFractions(input),
  );
  if (signed) return unscored(t('Type {0} as it stands in the data, with no percent sign', signed.name));
  // The fields have the analysis's names for the columns, and so must the reasons.
  const named = columns.map((column) => ({ ...column, source: column.name }));
  const replay = new Replay({ rowCount: 1, lines, columns: named }, lineage);
  const { design } = await replay.design(context.job, model);
  const { verdicts } = replay;
  if (verdicts.rows.length === 0) return unscored(verdicts.notes[1], ...filterRemedies(verdicts.unscored));

  const fitted = savedEquation(model);
  const [prediction] = predictWithIntervals(fitted, design);
  const predicted = predictedClass(
    model.outcome.family,
    Float64Array.from(prediction.eta),
    Float64Array.from(prediction.classes, ({ probability }) => probability),
    model.threshold,
  );
  const isOutside = columns.filter((column) => {
    const trained = findColumn(read, column.name);
    if (column.kind === 'category' || trained.kind === 'category' || Number.isNaN(column.values[0])) return false;
    const value = column.values[0];
    return !rows.some((row) => trained.values[row] >= value) || !rows.some((row) => trained.values[row] <= value);
  });
  const notices = isOutside.map(({ name }) =>
    warning(
      'extrapolation',
      t('{0} lies outside the range of the training rows, so this prediction is an extrapolation.', quoted(name)),
    ),
  );
  if (!model.training.converged)
    notices.push(
      warning('not-converged', t('The fit did not converge, so it has no standard errors, intervals or tests.')),
    );
  const card = savedScorecard(model);
  return {
    ...common,
    prediction: { ...prediction, predicted, score: card && scoresOf(card, replay.table)[0] },
    row: replay.table,
    contributions: contributionsOf(model, fitted.estimates, codedRows(design)[0], design.offset?.[0]),
    notices,
  };
}
