import { weighedFactors } from '../language/formula';
import { parseFormula } from '../language/parse-formula';
import { attempt } from '../report/notice';
import type { Analysis } from '../spec/analysis';
import { fitsTrainingSet, isBinary, type ModelSpec } from '../spec/model';
import { modelPart } from '../spec/report';
import { OPTIONAL_RESULTS, type OptionalResult } from '../spec/settings';
import { RESULT_NEEDS } from './features';
import { settingsOf } from './nesting';

// Which tables and figures a report holds, by their keys: a part, for a model one of its results, and a block.

export function isAskedFor(spec: ModelSpec, id: OptionalResult): boolean {
  return spec.results.include.includes(id) || !!RESULT_NEEDS[id].isImplied?.(settingsOf(spec));
}

/** A preset is a list of the beginnings of keys, in the order in which they are printed. */
function presetOf({ report, models, describe }: Analysis): string[] {
  const fitted = [...models.keys()].filter((at) => models[at].formula.trim() !== '');
  const of = (at: number, ...starts: string[]): string[] => starts.map((start) => `${modelPart(at)}/${start}`);
  const eachModel = (...starts: string[]): string[] => fitted.flatMap((at) => of(at, ...starts));
  const isValidated = (at: number): boolean => models[at].validation.scheme !== 'none';
  if (report.preset === 'course')
    return [
      ...['numbers', 'categories', 'table-1'].map((id) => `describe/${id}`),
      ...['association', 'counts', 'tests', 'share-bars'].map((id) => `crosstab/${id}`),
      ...fitted.flatMap((at) =>
        of(
          at,
          'words/methods',
          'words/fit',
          'coefficients/',
          'groups/',
          'selection/',
          'words/readings',
          'charts/',
          'classification/',
          ...(isValidated(at) ? ['validation/scores'] : []),
          'scorecard/card',
        ),
      ),
      'compare/comparison',
      'compare/criteria',
      'compare/nested-tests',
    ];
  if (report.preset !== 'paper')
    return ['describe/', 'crosstab/', ...eachModel('words/methods', 'words/fit', ''), 'compare/'];
  const main = fitted.find((at) => at + 1 === report.model) ?? fitted.at(-1);
  if (main === undefined) return ['describe/table-1'];
  const isPenalised = models[main].estimator.method === 'elastic-net';
  const spec = models[main];
  // The odds ratio of a weight of evidence tells a reader nothing.
  const isWeighed = weighedFactors(attempt(() => parseFormula(spec.formula)).value ?? { terms: [] }).length > 0;
  const ofPrediction = [
    'performance/measures',
    'validation/optimism',
    'validation/selected',
    'charts/roc',
    'performance/calibration',
    'performance/decision',
    'nomogram/',
  ];
  return [
    ...of(main, 'words/methods', ...(fitsTrainingSet(spec) ? ['sets/'] : [])),
    describe.tests ? 'describe/table-1' : `${modelPart(main)}/tables/table-1`,
    ...of(main, 'scorecard/information-values', 'selection/', ...(isWeighed ? [] : ['tables/table-2'])),
    // A model that is meant to predict is given whole, with its intercept.
    ...(isPenalised || isWeighed || isValidated(main) ? of(main, 'coefficients/', 'penalty/') : []),
    ...of(main, 'groups/', 'imputation/complete-cases', 'imputation/patterns'),
    'compare/side-by-side',
    ...of(main, ...(isWeighed ? [] : ['forest/']), 'splines/spline:', 'subgroups/subgroup-forest'),
    ...(isValidated(main) && !isBinary(spec) ? of(main, 'validation/scores', 'classification/classification') : []),
    ...(isValidated(main) ? of(main, ...ofPrediction) : []),
    'compare/unseen-',
    ...of(main, 'markers/', 'scorecard/card', 'scorecard/bands', 'scorecard/score-distribution', 'rows/'),
  ];
}

/** With no preset, an optional result is there only if its model asks for it. */
function isUnasked({ report, models }: Analysis, key: string): boolean {
  const [part, result] = key.split('/');
  const spec = models.find((_, at) => modelPart(at) === part);
  const id = OPTIONAL_RESULTS.find((own) => own === result);
  return report.preset === null && !!spec && !!id && !isAskedFor(spec, id);
}

const placeInPreset = (analysis: Analysis, key: string): number =>
  isUnasked(analysis, key) ? -1 : presetOf(analysis).findIndex((start) => key.startsWith(start));

export function isInReport(analysis: Analysis, key: string): boolean {
  const { added, removed } = analysis.report;
  return added.includes(key) || (!removed.includes(key) && placeInPreset(analysis, key) !== -1);
}

/** Whether the report may have anything whose key begins so. What it cannot have is not computed. */
export function mayBeInReport(analysis: Analysis, start: string): boolean {
  return (
    analysis.report.added.some((key) => key.startsWith(start)) ||
    (!isUnasked(analysis, start) && presetOf(analysis).some((own) => own.startsWith(start) || start.startsWith(own)))
  );
}

/** The preset's order, then what was added, with the user's own order over both. */
export function inReportOrder(analysis: Analysis, keys: readonly string[]): string[] {
  const { added, order } = analysis.report;
  const places = new Map(keys.map((key) => [key, placeInPreset(analysis, key)]));
  const placeOf = (key: string): number => (places.get(key) === -1 ? 1e6 + added.indexOf(key) : (places.get(key) ?? 0));
  const usual = keys.toSorted((a, b) => placeOf(a) - placeOf(b));
  const ordered = order.filter((key) => keys.includes(key));
  usual.forEach((key, at) => {
    if (!ordered.includes(key))
      ordered.splice(places.get(key) === -1 ? ordered.length : ordered.indexOf(usual[at - 1]) + 1, 0, key);
  });
  return ordered;
}
