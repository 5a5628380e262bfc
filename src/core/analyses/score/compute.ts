import { t } from '@vscode/l10n';
import { buildDesign, offsetValues, type VariableValues } from '../../model/design/build-design';
import type { Cases } from '../../model/design/design';
import { linearPredictors } from '../../model/design/linear-predictors';
import type { Equation } from '../../model/predict';
import { savedScorecard, scoreColumn, type Scorecard } from '../../model/scorecard/points';
import type { Job } from '../../parallel/job';
import { info, refuse, warning, type Notice } from '../../report/notice';
import { binCounts, stabilityIndex } from '../../scoring/drift';
import { knownCases } from '../../scoring/known-cases';
import { scoringLineage } from '../../scoring/lineage';
import { savedEquation } from '../../scoring/load-model';
import { openInput, type Input, type ScoringChoices } from '../../scoring/open-input';
import { readInput } from '../../scoring/read-input';
import { Replay } from '../../scoring/replay';
import { additionOf, scorecardColumns, scoredColumns } from '../../scoring/scored-columns';
import { filterRemedies, type Unscored } from '../../scoring/verdicts';
import { fileNotices } from '../../sources/file-notices';
import { whileUnchanged } from '../../sources/read-file';
import type { Batch } from '../../sources/source';
import type { SavedModel } from '../../spec/saved-model';
import { isFilterOn, withTrainingFilter } from '../../spec/steps';
import { valuesAt } from '../../stats/quantiles';
import type { Labels } from '../../table/labels';
import { findColumn, type Table } from '../../table/table';
import { formatCount } from '../../text/format';
import { quoted, quotedList, suggestion } from '../../text/phrases';
import { externalOf, markersIn, type External, type KnownPart } from './external';

export interface ScoreRequest {
  model: SavedModel;
  path: string;
  choices: ScoringChoices;
  rangeBytes?: number;
}

/** The external figures are on the scored rows whose outcome the file gives. */
export interface ScoreResult extends Partial<External> {
  formula: string;
  rowsRead: number;
  rowsScored: number;
  unscored: Unscored[];
  drift: { column: string; psi: number }[];
  labels: Labels;
  outcome: string;
  levels: string[];
  threshold: number;
  /** Of a scorecard, the drift of the score itself. */
  scoreDrift?: number;
  notices: Notice[];
}

export const LARGE_DRIFT = 0.25;
/** On fewer rows, chance alone gives a large index. */
export const LEAST_DRIFT_ROWS = 100;
/** The metrics need every prediction in memory, so they stop here though the scoring goes on. */
const MOST_METRIC_ROWS = 20_000_000;

const added = (counts: readonly number[], before: readonly number[] = []): number[] =>
  counts.map((count, bin) => count + (before[bin] ?? 0));

/** Scores window after window, and keeps the running account. */
class Scorer {
  private readonly fitted: Equation;
  private readonly unscored = new Map<string, Unscored>();
  private readonly bins = new Map<string, number[]>();
  private readonly card: Scorecard | undefined;
  private scoreBins: number[] = [];
  private readonly known: KnownPart[] = [];
  private readonly totals = { rowsRead: 0, rowsScored: 0, shortRows: 0, firstShortLine: 0 };

  constructor(
    private readonly job: Job,
    private readonly model: SavedModel,
    private readonly input: Input,
  ) {
    this.fitted = savedEquation(model);
    this.card = savedScorecard(model);
  }

  async score(cells: Batch): Promise<Uint8Array[]> {
    const { job, model, input, fitted, totals } = this;
    const places = { lines: cells.lines, origin: input.file.layout.origin };
    const source: Table = {
      rowCount: cells.rowCount,
      ...places,
      columns: input.inputs.map((own, at) => readInput(model, own, cells.columns[at], places)),
    };
    const replay = new Replay(source, scoringLineage(model));
    const { table, verdicts } = replay;
    this.countBins(source, verdicts.rows);
    const { design, values } = await replay.design(job, model);
    const { rows } = verdicts;
    const eta = await linearPredictors(job, design, fitted.estimates);
    const scores = this.card && scoreColumn(this.card, table);
    if (scores && model.scores) this.scoreBins = added(binCounts(scores, 0, model.scores.cuts, rows), this.scoreBins);
    if (input.hasOutcome && totals.rowsScored < MOST_METRIC_ROWS)
      await this.keepKnown(knownCases(model, source, rows), table, values, scores?.values);

    for (const { reason, subject, count } of verdicts.unscored)
      this.unscored.set(`${reason} ${subject}`, {
        reason,
        subject,
        count: count + (this.unscored.get(`${reason} ${subject}`)?.count ?? 0),
      });
    totals.rowsRead += cells.rowCount;
    totals.rowsScored += rows.length;
    totals.shortRows += cells.shortRows;
    totals.firstShortLine ||= cells.firstShortLine;

    const ofCard = this.card && scores ? scorecardColumns(model, this.card, table, scores.values, rows) : [];
    return cells.written(additionOf(model, input.decimal), [...scoredColumns(model, verdicts, eta), ...ofCard]);
  }

  private countBins(source: Table, rows: Int32Array): void {
    for (const { name, levels, distribution } of this.input.inputs) {
      if (!distribution) continue;
      this.bins.set(
        name,
        added(binCounts(findColumn(source, name), levels.length, distribution.cuts, rows), this.bins.get(name)),
      );
    }
  }

  private async keepKnown(cases: Cases, table: Table, values: VariableValues, scores?: Float64Array): Promise<void> {
    const { coding, estimates } = this.fitted;
    if (cases.rows.length > 0)
      this.known.push({
        ...cases,
        markers: markersIn(this.model, table, cases),
        scores: scores && valuesAt(scores, cases.rows),
        eta: await linearPredictors(
          this.job,
          buildDesign(coding, values, cases, offsetValues(coding, table)),
          estimates,
        ),
      });
  }

  async result(): Promise<ScoreResult> {
    const { model, input, totals, known } = this;
    const { rowsRead, rowsScored } = totals;
    const drift = input.inputs.flatMap(({ name, distribution }) =>
      distribution ? [{ column: name, psi: stabilityIndex(distribution, this.bins.get(name) ?? []) }] : [],
    );
    const drifted = drift.filter(({ psi }) => psi > LARGE_DRIFT).map(({ column }) => column);
    const unscored = [...this.unscored.values()];
    const notices = [...fileNotices({ layout: input.file.layout, ...totals }), ...input.notices];
    if (rowsScored < rowsRead)
      notices.push(
        warning(
          'unscored-rows',
          t(
            'Rows that could not be scored: {0}. Each has its reason in the note column.',
            formatCount(rowsRead - rowsScored),
          ),
          ...filterRemedies(unscored),
        ),
      );
    if (drifted.length > 0 && rowsRead >= LEAST_DRIFT_ROWS)
      notices.push(
        warning(
          'drift',
          t(
            'These columns differ a lot from the training data, so predictions may be less reliable: {0}.',
            quotedList(drifted),
          ),
        ),
      );
    if (!model.training.converged)
      notices.push(warning('not-converged', t('This model was saved from a fit that did not converge.')));
    if (input.hasOutcome && rowsScored > MOST_METRIC_ROWS)
      notices.push(
        info(
          'metrics-cut',
          t('The metrics cover only the first part of the file, about {0} rows.', formatCount(MOST_METRIC_ROWS)),
        ),
      );

    return {
      rowsRead,
      rowsScored,
      unscored,
      drift,
      labels: { columns: model.labels },
      outcome: model.outcome.name,
      levels: model.outcome.classes,
      threshold: model.threshold,
      formula: model.options.formula,
      scoreDrift: model.scores && stabilityIndex(model.scores, this.scoreBins),
      ...(known.length > 0 && (await externalOf(this.job, model, known))),
      notices,
    };
  }
}

function withTrainingFilters(model: SavedModel, { steps }: ScoringChoices): SavedModel {
  const own = model.steps.flatMap((step) => (step.kind === 'filter' ? step.condition : []));
  const conditions = steps.flatMap((step) => (step.kind === 'filter' ? step.condition : []));
  const unknown = conditions.find((condition) => !model.steps.some((step) => isFilterOn(step, condition)));
  if (unknown !== undefined)
    refuse(
      'unknown-filter',
      `${t('The model has no filter {0}.', quoted(unknown))} ${own.length > 0 ? suggestion(unknown, own) : ''}`.trim(),
    );
  return { ...model, steps: conditions.reduce(withTrainingFilter, model.steps) };
}

/** Streams a file through a model. Memory holds one window of it at a time. */
export function score(
  job: Job,
  request: ScoreRequest,
  write: (bytes: Uint8Array) => Promise<void>,
): Promise<ScoreResult> {
  const { path, choices, rangeBytes } = request;
  return whileUnchanged(job, path, async () => {
    const model = withTrainingFilters(request.model, choices);
    const input = await openInput(job, model, path, choices, rangeBytes);

    const scorer = new Scorer(job, model, input);
    const { above, below } = input.file.margins(additionOf(model, input.decimal));
    let top = above;
    // The header waits for the first window, so that a refusal comes before any output.
    for await (const cells of input.file.batches(input.plans, t('Scoring'))) {
      for (const bytes of [...top, ...(await scorer.score(cells))]) await write(bytes);
      top = [];
    }
    for (const bytes of [...top, ...below]) await write(bytes);
    return scorer.result();
  });
}
