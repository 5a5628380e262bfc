import { t } from '@vscode/l10n';
import { writeFormula } from '../../language/formula';
import { sum } from '../../math/vectors';
import { aliasesOf, emptyCells } from '../../model/aliases';
import { variableInputs } from '../../model/coding/columns';
import { withTermLabels } from '../../model/coding/term-labels';
import { caseCount } from '../../model/design/design';
import { oddsRatiosOf, type PredictorEffects } from '../../model/effects/odds-ratios';
import { predictorTests, type PredictorTests } from '../../model/effects/predictor-tests';
import { predictorNamed } from '../../model/effects/subgroups';
import { estimatorOf } from '../../model/estimators/estimators';
import type { Fit } from '../../model/fit';
import { goodnessOf, type Goodness } from '../../model/inference/goodness';
import { infer } from '../../model/inference/infer';
import { usesWaldTests } from '../../model/inference/joint-tests';
import { likelihoodRatio, type ChiSquareTest } from '../../model/inference/wald';
import { waldNestedTest } from '../../model/inference/wald-tests';
import { parameterNames } from '../../model/parameter-names';
import { finalFit, type WholeAnalysis } from '../../model/resampling/learn';
import type { AucTest, RocComparison } from '../../model/roc-comparison';
import { codedOn, observationsOf, type Observations, type Setup } from '../../model/setup';
import { counted, splitUnit, studyOf, type StudyDesign } from '../../model/study-design/study-design';
import { attemptAsync, info, warning, type Notice } from '../../report/notice';
import { whyNot } from '../../settings/compatibility';
import { settingsOf, withSettings } from '../../settings/nesting';
import { fitsTrainingSet, type ModelSpec } from '../../spec/model';
import type { FamilyName } from '../../spec/settings';
import type { Labels } from '../../table/labels';
import { formatCount } from '../../text/format';
import { quoted } from '../../text/phrases';
import { preparedOf, tableOf, type Context } from '../context';
import { coefficientOf, type Coefficient } from '../fit/estimates';
import { fitOf, wholeAnalysis } from '../fit/fitted';
import { labelsOf } from '../labels';
import { apparentRocs, heldOutRocs } from './rocs';

export interface ComparisonResult {
  outcome: string;
  labels: Labels;
  rowsUsed: number;
  weightTotal: number;
  models: (Goodness & {
    name: string;
    formula: string;
    coefficients: Coefficient[];
    oddsRatios: PredictorEffects[];
    predictorTests: PredictorTests[];
  })[];
  /** The predictor that the models adjust, if any of them names one. */
  exposure: string | null;
  levels: string[];
  family: FamilyName;
  spec?: ModelSpec;
  tests: (ChiSquareTest & { smaller: string; larger: string; test: StudyDesign['test'] })[];
  /** Of a binary outcome: each later model's AUC against the first's, on the rows that they were fitted to. */
  aucTests?: AucTest[];
  rocs?: RocComparison;
  /** The same on the validation set, where the models share one. */
  validationRocs?: RocComparison;
  notices: Notice[];
}

const splitKey = (spec: ModelSpec): string =>
  JSON.stringify([{ ...spec.validation, fitOn: null }, spec.seed, splitUnit(spec)]);

/** Likelihoods can be compared only when they are of the same observations. */
const observationKey = ({ outcome, spec }: Observations): string =>
  JSON.stringify([
    outcome.name,
    outcome.family === 'binary' ? outcome.classes[1] : null,
    spec.design.frequencies,
    spec.design.trials,
    (spec.design.kind === 'survey' || spec.design.kind === 'matched') && spec.design,
    fitsTrainingSet(spec) && splitKey(spec),
  ]);

/** Whether the larger model can express everything that the smaller one can, judged from their terms. */
function isNested({ coding: small, outcome, formula }: Setup, { coding: large, ...larger }: Setup): boolean {
  if (
    formula.group !== larger.formula.group ||
    small.offset !== large.offset ||
    outcome.family !== larger.outcome.family ||
    (outcome.family === 'ordinal' && outcome.classes.join() !== larger.outcome.classes.join())
  )
    return false;
  const isWithin = (inner: number, outer: number): boolean => {
    const a = small.variables[inner];
    const b = large.variables[outer];
    // Any function of one column is a combination of that column's dummies.
    if (b.kind === 'category') return variableInputs(a).every((input) => input === b.label);
    return (
      a.kind === 'number' && a.parts.every((part) => b.parts.some(({ expression }) => expression === part.expression))
    );
  };
  return small.terms.every((term) =>
    large.terms.some(
      ({ factors }) =>
        factors.length === term.factors.length &&
        term.factors.every(({ variable }) => factors.some((other) => isWithin(variable, other.variable))),
    ),
  );
}

/** Every model of the analysis, refitted where need be on the rows that they all have. */
export async function compare(context: Context): Promise<ComparisonResult> {
  const { rowCount } = await tableOf(context);
  await preparedOf(context);
  const notices: Notice[] = [];
  const setups: Observations[] = [];
  for (const spec of context.analysis.models.filter(({ formula }) => formula.trim() !== '')) {
    const { value, problem } = await attemptAsync(async () => {
      const observed = observationsOf(await preparedOf(context, spec.design), spec);
      return spec.imputation ? observed : codedOn(observed);
    });
    if (problem) notices.push(warning('model-left-out', t('{0} is left out: {1}', quoted(spec.name), problem.message)));
    else if (setups.length > 0 && observationKey(value) !== observationKey(setups[0]))
      notices.push(
        warning(
          'model-left-out',
          t(
            '{0} is left out, because its outcome, event, design or training set differ from those of {1}.',
            quoted(spec.name),
            quoted(setups[0].spec.name),
          ),
        ),
      );
    else setups.push(value);
  }
  const votes = new Uint8Array(rowCount);
  for (const { sample } of setups) for (const row of sample.rows) votes[row]++;
  const isShared = votes.map((count) => Number(count === setups.length));
  const rowsUsed = sum(isShared);
  if (setups.some(({ sample }) => sample.rows.length > rowsUsed))
    notices.push(
      info(
        'shared-rows',
        t(
          'The models were refitted on the {0} rows that they all have, so figures may differ from those of each model alone.',
          formatCount(rowsUsed),
        ),
      ),
    );

  const exposure = setups.flatMap(({ spec }) => spec.results.exposure ?? []).at(0) ?? null;
  const fits: Fit[] = [];
  const models: ComparisonResult['models'] = [];
  const analyses: WholeAnalysis[] = [];
  for (const { prepared, spec, sample } of setups) {
    const analysis = await wholeAnalysis(context, observationsOf(prepared, spec, isShared));
    analyses.push(analysis);
    const fit = sample.rows.length === rowsUsed ? await fitOf(context, spec) : await finalFit(context.job, analysis);
    const inference = await infer(context.job, fit);
    const coefficients = parameterNames(fit.setup.outcome, fit.setup.columns).flatMap((name, j) =>
      name.column > 0 && !fit.aliased[j] ? [coefficientOf(name, inference.estimates[j])] : [],
    );
    if (fit.separation || !fit.converged)
      notices.push(
        warning(
          'model-unsound',
          t('{0} is separated or did not converge, so read its figures with care.', quoted(spec.name)),
        ),
      );
    fits.push(fit);
    models.push({
      name: spec.name,
      formula: spec.selection ? writeFormula(fit.setup.formula) : spec.formula,
      ...(await goodnessOf(context.job, fit, inference.covariance)),
      coefficients,
      oddsRatios: oddsRatiosOf({ fit, inference }, emptyCells(fit.setup.coding, await aliasesOf(context.job, fit))),
      predictorTests: await predictorTests(
        context.job,
        { fit: { ...fit, setup: { ...fit.setup, spec: withSettings(spec, { exposure }) } }, inference },
        ({ name }) => exposure === null || name === predictorNamed(fit.setup, exposure)?.name,
      ),
    });
  }
  const isMaximum = (fit: Fit): boolean => fit.converged && !fit.imputations && !!estimatorOf(fit).tests?.comparesFits;
  const tests: ComparisonResult['tests'] = [];
  for (const [i, small] of fits.entries()) {
    for (const [j, large] of fits.entries()) {
      const df = models[j].rank - models[i].rank;
      if (df <= 0 || !isMaximum(small) || !isMaximum(large) || !isNested(small.setup, large.setup)) continue;
      // What either model says of the study's design holds for both, and clusters say the most.
      const specs = [large.setup.spec, small.setup.spec];
      const spec =
        specs.find((own) => studyOf(own).unit !== null) ??
        specs.find((own) => studyOf(own).test === 'wald') ??
        specs[0];
      const test = specs.some(usesWaldTests) ? 'wald' : 'likelihood-ratio';
      const result =
        test === 'wald'
          ? await waldNestedTest(context.job, small.setup, large.setup, spec)
          : likelihoodRatio(large.logLik, small.logLik, df);
      tests.push({ smaller: models[i].name, larger: models[j].name, test, ...result, df });
    }
  }
  const labels = await labelsOf(context);
  const terms = fits.flatMap(({ setup }) => withTermLabels(labels, setup.coding, setup.prepared.steps).terms ?? []);
  const first = setups.at(0);
  const isRanked =
    fits.length > 1 && fits.every(({ setup }) => !whyNot(settingsOf(setup.spec), 'binary', 'validation', 'aucTests'));
  const rocs = isRanked ? await apparentRocs(context.job, fits) : undefined;
  const sharesSplit = isRanked && new Set(setups.map(({ spec }) => splitKey(spec))).size === 1;
  return {
    outcome: first?.outcome.name ?? '',
    levels: first?.outcome.classes ?? [],
    family: first?.outcome.family ?? 'binary',
    spec: first?.spec,
    exposure: exposure && (fits.flatMap(({ setup }) => predictorNamed(setup, exposure)?.name ?? []).at(0) ?? null),
    labels: { ...labels, terms },
    rowsUsed: fits.at(0)?.setup.sample.rows.length ?? rowsUsed,
    weightTotal: fits.length > 0 ? caseCount(counted(fits[0].setup.spec, fits[0].design)) : 0,
    models,
    tests,
    aucTests: rocs?.aucTests,
    rocs,
    validationRocs: sharesSplit ? await heldOutRocs(context.job, analyses) : undefined,
    notices,
  };
}
