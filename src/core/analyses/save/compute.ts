import { t } from '@vscode/l10n';
import type { RawColumn } from '../../cells/raw-column';
import { termColumns, writeFormula, type Formula } from '../../language/formula';
import { writeName } from '../../language/tokens';
import { unitVector } from '../../math/vectors';
import { classTotals } from '../../model/design/design';
import { convergenceNotices, estimatorOf } from '../../model/estimators/estimators';
import { separationRemedies } from '../../model/estimators/remedies';
import type { Fit } from '../../model/fit';
import { degreesOfFreedom } from '../../model/inference/missing-information';
import { parameterNames } from '../../model/parameter-names';
import { equationOf } from '../../model/predict';
import { scorecardOf, scoreColumn } from '../../model/scorecard/points';
import type { Setup } from '../../model/setup';
import { studyOf } from '../../model/study-design/study-design';
import { lineageOf } from '../../prepare/lineage';
import { refuse } from '../../report/notice';
import { distributionOf } from '../../scoring/drift';
import { predictorInputs, refitLineage } from '../../scoring/lineage';
import type { ReadTable } from '../../sources/read-table';
import { optionsOf, type Analysis, type DateOrder } from '../../spec/analysis';
import type { ModelSpec } from '../../spec/model';
import { named } from '../../spec/roles';
import { MODEL_VERSION, type SavedInput, type SavedModel } from '../../spec/saved-model';
import type { FixedStep } from '../../spec/steps';
import { isIdLike, isZeroOne, writtenLevels } from '../../table/levels';
import { missingCounts } from '../../table/missing-counts';
import { allRows, findColumn, hasGaps, MISSING_CODE, type CategoryColumn } from '../../table/table';
import { tableOf, type Context } from '../context';
import { fitOf, inferenceKey, keptAliases, requireTrait } from '../fit/fitted';
import { thresholdOf } from '../fit/thresholds';
import { labelsOf } from '../labels';

const MOST_LEVELS = 10_000;

function spellingsOf({ texts, codes }: RawColumn, column: CategoryColumn): SavedInput['spellings'] {
  const levelOf = new Int32Array(texts.length).fill(MISSING_CODE);
  for (let row = 0; row < codes.length; row++) levelOf[codes[row]] = column.codes[row];
  return texts.flatMap((cell, code) =>
    levelOf[code] === MISSING_CODE || cell === column.levels[levelOf[code]]
      ? []
      : [{ cell, level: column.levels[levelOf[code]] }],
  );
}

function dateFormatOf(
  { texts }: RawColumn,
  missing: readonly string[],
  order: DateOrder | null | undefined,
): string | null {
  const dates = texts.filter((text) => !missing.includes(text));
  for (const mark of ['-', '/', '.']) {
    const areAll = (...parts: string[]): boolean =>
      dates.every((text) => new RegExp(`^${parts.join(`[${mark}]`)}$`).test(text));
    if (areAll('\\d{4}', '\\d\\d?', '\\d\\d?')) return ['%Y', '%m', '%d'].join(mark);
    const year = areAll('\\d\\d?', '\\d\\d?', '\\d{4}') ? '%Y' : areAll('\\d\\d?', '\\d\\d?', '\\d\\d') && '%y';
    if (year) return [...(order === 'month-first' ? ['%m', '%d'] : ['%d', '%m']), year].join(mark);
  }
  return null;
}

/** `rows` are given for a predictor, whose distribution is kept to measure drift against. */
function savedInput(table: ReadTable, analysis: Analysis, at: number, rows?: Int32Array): SavedInput {
  const { column, decimal, dateOrder } = table.details[at];
  const raw = table.file.columns[at];
  // The levels of an ID column are the rows themselves, which a model must not carry.
  const isListed =
    column.kind === 'category' &&
    column.levels.length <= MOST_LEVELS &&
    !isIdLike(column.levels.length, table.rowCount);
  const options = optionsOf(analysis.columns, column.source ?? column.name);
  const { headerCells } = table.file.layout;
  const heading = headerCells[raw.index];
  const missingSeen = missingCounts(column, allRows(table.rowCount)).map(({ code }) => code);
  const { symbols, percents, numbers } = raw.evidence;
  return {
    ...options,
    name: column.name,
    type: column.kind,
    decimal,
    dateOrder: dateOrder ?? null,
    position: raw.index,
    heading: heading !== '' && headerCells.indexOf(heading) === headerCells.lastIndexOf(heading) ? heading : null,
    missingSeen,
    hasStrays: !!column.strayAt,
    namedDecimal: (options.decimal ?? analysis.reading.decimal) !== null,
    symbols: [...symbols.replace(decimal, '')].sort().join(''),
    allPercents: column.kind === 'number' && percents > 0 && percents === numbers,
    isZeroOne: column.kind === 'number' && isZeroOne(column.values),
    levels: column.kind === 'category' ? (isListed ? column.levels : []) : (writtenLevels(column) ?? []),
    ofNumbers: column.kind === 'category' && !!column.ofNumbers,
    spellings: isListed && !raw.asNumbers ? spellingsOf(raw, column) : [],
    dateFormat: column.kind === 'date' ? dateFormatOf(raw, missingSeen, dateOrder) : null,
    distribution: rows && (isListed || column.kind !== 'category') ? distributionOf(column, rows) : null,
  };
}

/** A refit of the chosen terms must still leave out the rows that lacked a candidate. */
function filtersForCandidates({ selection, formula, prepared }: Setup): FixedStep[] {
  const needed = (own: Formula): string[] => termColumns(own.terms.flat().filter(({ isWeighed }) => !isWeighed));
  return [...new Set(selection ? needed(selection.candidates.formula) : [])]
    .filter((name) => !needed(formula).includes(name) && hasGaps(findColumn(prepared.table, name)))
    .map((name) => ({ kind: 'filter', condition: `not missing(${writeName(name)})`, trainingOnly: true }));
}

/** Random intercepts are saved as a column that the offset adds. */
function interceptSteps(fit: Fit): Extract<FixedStep, { kind: 'intercepts' }>[] {
  const own = estimatorOf(fit).figures(fit).randomIntercept;
  return own
    ? [
        {
          kind: 'intercepts',
          name: `(1 | ${own.group})`,
          of: own.group,
          effects: own.effects.map(({ level, estimate }) => [level, estimate]),
        },
      ]
    : [];
}

async function buildModel(context: Context, spec: ModelSpec): Promise<SavedModel> {
  requireTrait(spec, 'probabilities');
  const table = await tableOf(context);
  const fit = await fitOf(context, spec);
  if (fit.separation)
    refuse(
      'separation',
      t(
        "The fit is separated, so it has no finite coefficients to predict with. Use Firth's correction or a penalty, or pool rare levels.",
      ),
      ...separationRemedies(fit),
    );
  const { prepared, outcome, coding, columns, sample } = fit.setup;
  const { inverseInformation: inverse } = fit;
  const equation = equationOf(fit, inverse && (await studyOf(spec).covariance(context.job, fit, inverse)));
  const { estimates, covariance } = equation;
  // A prediction mixes the coefficients, so it takes the fewest degrees of freedom that any has.
  const df = Math.min(
    ...Array.from(estimates, (_, j) => degreesOfFreedom(equation, unitVector(estimates.length, j))).filter(
      (own) => !Number.isNaN(own),
    ),
  );
  const intercepts = interceptSteps(fit);
  const offsets = [...named(coding.offset), ...intercepts.map(({ name }) => writeName(name))];
  const recipe = {
    steps: [...prepared.steps, ...filtersForCandidates(fit.setup), ...intercepts],
    coding: { ...coding, offset: offsets.join(' + ') || null },
    outcome,
    options: {
      ...spec,
      setAside: undefined,
      ...(spec.selection && { formula: writeFormula(fit.setup.formula), selection: undefined }),
      estimator: estimatorOf(fit).settled?.(fit, spec.estimator) ?? spec.estimator,
    },
  };
  const { steps, inputs } = refitLineage(recipe);
  const predictors = lineageOf(steps, predictorInputs(recipe)).inputs;
  const used = [...inputs, ...steps.flatMap((step) => (step.kind === 'derive' ? step.name : []))];
  const card = scorecardOf({ coding, estimates }, steps, spec);
  const scores = card && distributionOf(scoreColumn(card, prepared.table), sample.rows);
  const { layout } = table.file;
  const { format, encoding, delimiter, headerLine, bodyLine, dataLine, footerLines, names, hasRowNames, isPadded } =
    layout;
  return {
    version: MODEL_VERSION,
    data: context.path,
    reading: {
      ...context.analysis.reading,
      format,
      isGzip: !!layout.isGzip,
      sheet: layout.origin?.sheet ?? null,
      encoding,
      delimiter,
      headerLine,
      bodyLine: bodyLine < dataLine ? bodyLine : null,
      dataLine,
      footerLines,
      columnCount: names.length,
      hasRowNames,
      isPadded,
    },
    inputs: table.columns.flatMap(({ name }, at) =>
      inputs.includes(name)
        ? [
            savedInput(
              table,
              context.analysis,
              at,
              predictors.includes(name) && name !== fit.setup.formula.group ? sample.rows : undefined,
            ),
          ]
        : [],
    ),
    labels: (await labelsOf(context)).columns.filter(({ column }) => used.includes(column)),
    ...recipe,
    steps,
    coefficients: parameterNames(outcome, columns).map(({ term, outcome: compared }, j) => ({
      outcome: compared,
      term,
      estimate: fit.aliased[j] ? null : estimates[j],
    })),
    covariance: covariance
      ? Array.from(estimates, (_, i) => [...covariance.subarray(i * estimates.length, i * estimates.length + i + 1)])
      : null,
    ...(df < Infinity && { residualDf: df }),
    aliases: await keptAliases(context, fit),
    ...(scores && { scores }),
    threshold: await thresholdOf(context, fit),
    training: {
      rows: sample.rows.length,
      classCounts: classTotals(fit.design),
      logLik: fit.logLik,
      converged: fit.converged,
    },
  };
}

/** The model as it stands, converged or not. Its `data` is still an absolute path. */
export function modelOf(context: Context, spec: ModelSpec): Promise<SavedModel> {
  return context.remember('saved-model', [inferenceKey(context, spec), spec, context.analysis.labels], 1, (own) =>
    buildModel(own, spec),
  );
}

/** The model to save, export or score a file with. The weights at which a search happened to stop are no answer. */
export async function savedModelOf(context: Context, spec: ModelSpec): Promise<SavedModel> {
  const [trouble] = convergenceNotices(await fitOf(context, spec));
  if (trouble)
    refuse(
      'not-converged',
      `${t('Only a fit that has converged can be saved, exported or scored with.')} ${trouble.message}`,
      ...trouble.remedies,
    );
  return modelOf(context, spec);
}
