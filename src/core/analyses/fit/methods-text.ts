// Sentences that say exactly what was done. Tables quote some of them, and the methods paragraph has them all.
import { t } from '@vscode/l10n';
import { version } from '../../../../package.json';
import { labelOfTerm, plainLabel } from '../../model/coding/term-labels';
import { estimatorFor } from '../../model/estimators/estimators';
import { describeJointTests } from '../../model/inference/joint-tests';
import { schemeOf } from '../../model/resampling/schemes';
import { weighedColumn } from '../../model/scorecard/evidence';
import { studyOf } from '../../model/study-design/study-design';
import { whyNot } from '../../settings/compatibility';
import { binaryOf, fitsTrainingSet } from '../../spec/model';
import { weighingsIn } from '../../spec/steps';
import { classEquations, classLabels, columnLabel, levelEquation, levelLabel, outcomeLabel } from '../../table/labels';
import { formatAlike, formatCount, formatValue } from '../../text/format';
import { inProse, listed, sentences } from '../../text/phrases';
import { stepInProse } from '../step-names';
import type { FitBasis } from './estimates';
import { describeImputation } from './imputation-text';
import { describeSample } from './sample-text';
import { describeEvidence, describeSelection } from './selection-text';

/** What the odds are of. */
export function describeTarget(basis: FitBasis): string {
  const {
    family,
    labels,
    spec: { design },
  } = basis;
  const outcome = columnLabel(labels, basis.outcome);
  const levels = classLabels(basis);
  if (family === 'multinomial') return t('Each value of {0} is compared with {1}.', outcome, levels[0]);
  if (family === 'ordinal')
    return t('The order of {0} is {1}. An odds ratio above 1 favours higher values.', outcome, levels.join(' < '));
  if (design.trials !== null)
    return t('{0} counts the successes in {1} trials.', outcome, columnLabel(labels, design.trials));
  return t('The event is {0}.', labels.isForPrint ? outcomeLabel(basis) : classEquations(basis)[1]);
}

function describeReferences({ references, labels }: FitBasis): string | undefined {
  if (references.length === 0) return undefined;
  if (!labels.isForPrint)
    return t(
      'Reference levels: {0}.',
      listed(
        references.map(({ column, level }) => levelEquation(labels, column, level)),
        Infinity,
      ),
    );
  const each = references.map(({ column, level }) =>
    t('{0} for {1}', levelLabel(labels, column, level), columnLabel(labels, column)),
  );
  return each.length === 1
    ? t('The reference category was {0}.', each[0])
    : t('The reference categories were {0}.', inProse(each));
}

export const describeCoding = (basis: FitBasis): string => sentences(describeTarget(basis), describeReferences(basis));

/** What the odds ratios mean, where rows are compared within groups. */
export function describeGrouping({
  spec: { design },
  labels,
  matchedSets,
  randomIntercept,
}: FitBasis): string | undefined {
  if (randomIntercept)
    return t('Odds ratios compare rows within the same {0}.', columnLabel(labels, randomIntercept.group));
  if (design.kind !== 'matched' || !matchedSets) return undefined;
  return sentences(
    t(
      'Rows were compared within the {0} matched sets of {1}.',
      formatCount(matchedSets.count),
      columnLabel(labels, design.set),
    ),
    matchedSets.oneClass > 0 &&
      t('Sets with no case or no control, which say nothing: {0}.', formatCount(matchedSets.oneClass)),
    matchedSets.alike > 0 &&
      t('Sets whose members agree on every predictor, which say nothing: {0}.', formatCount(matchedSets.alike)),
  );
}

export function describeInference(basis: FitBasis): string {
  const { spec, options, interval, status } = basis;
  const lack = whyNot(options, 'standardErrors');
  if (lack) return lack;
  if (status === 'not-converged')
    return t('The fit did not converge, so it has no standard errors, intervals or tests.');
  const { tests } = estimatorFor(spec);
  if (interval === 'profile' && tests) return tests.describeProfile();
  return sentences(
    studyOf(spec).describeErrors(basis),
    basis.imputed &&
      t(
        "Estimates were pooled over {0} imputations by Rubin's rules, with Barnard and Rubin's degrees of freedom.",
        spec.imputation?.count ?? 0,
      ),
  );
}

export function describeFoldThresholds({ validation }: FitBasis): string[] {
  return validation?.thresholdRule
    ? [t('The threshold is learned from the data, so in validation each training set’s own threshold was used.')]
    : [];
}

export const describeValidation = ({ spec, steps, validation }: FitBasis): string =>
  sentences(
    ...(schemeOf(spec)?.describe() ?? []),
    validation?.periods &&
      t('The training set runs from {0} to {1}, and the validation set from {2} to {3}.', ...validation.periods.flat()),
    ...(fitsTrainingSet(spec)
      ? [t('The model was developed on the training set alone.')]
      : [
          spec.selection || weighingsIn(steps).length > 0
            ? t(
                'Every step that was learned from the data, any binning and selection included, was repeated on each training set alone.',
              )
            : t('Preparation and fitting were repeated on each training set alone.'),
          t('The coefficients shown use all the rows.'),
        ]),
  );

export function describeThreshold(basis: FitBasis): string[] {
  const { threshold: rule } = binaryOf(basis.spec);
  const value = formatValue(basis.threshold, 3);
  if (basis.family !== 'binary') return [t('Each case was assigned to its most probable class.')];
  if (typeof rule === 'number')
    return [t('The event was predicted where its probability exceeded {0}.', value), ...describeFoldThresholds(basis)];
  return [
    rule === 'youden'
      ? t(
          "The event was predicted where its probability exceeded {0}, the threshold that maximised Youden's index.",
          value,
        )
      : t(
          'The event was predicted where its probability exceeded {0}, the threshold with the least cost of errors.',
          value,
        ),
    ...describeFoldThresholds(basis),
  ];
}

function describeModel(basis: FitBasis): (string | undefined | false)[] {
  const { family, labels, oddsRatios, knots } = basis;
  const own = oddsRatios.filter(({ outcome }) => outcome === oddsRatios[0].outcome);
  const names = own.map(({ name, doubled }) =>
    doubled === undefined
      ? plainLabel(labels, weighedColumn(basis.steps, name))
      : t('the logarithm of {0}', columnLabel(labels, doubled)),
  );
  const kind = {
    binary: own.length > 1 ? t('multivariable logistic regression') : t('logistic regression'),
    multinomial: t('multinomial logistic regression'),
    ordinal: t('ordinal (proportional-odds) logistic regression'),
  }[family];
  const pairs = own.flatMap(({ name, moderators }, at) =>
    own
      .slice(at + 1)
      .filter((other) => moderators.includes(other.name))
      .map((other) =>
        t('an interaction between {0} and {1}', plainLabel(labels, name), plainLabel(labels, other.name)),
      ),
  );
  const curves = own
    .filter(({ shape, knots: count }) => shape === 'curve' && !count)
    .map(({ name }) => plainLabel(labels, name));
  return [
    own.length > 0
      ? t('We used {0} to relate {1} to {2}.', kind, outcomeLabel(basis), inProse(names))
      : t('We used {0} of {1} with no predictors.', kind, outcomeLabel(basis)),
    (family !== 'binary' || basis.spec.design.trials !== null) && describeTarget(basis),
    describeReferences({ ...basis, labels: { ...labels, isForPrint: true } }),
    ...knots.map(({ name, knots: places }) =>
      t(
        'We modelled {0} as a restricted cubic spline with {1} knots, at {2}.',
        plainLabel(labels, name),
        places.length,
        inProse(formatAlike(places)),
      ),
    ),
    curves.length > 0 && t('Non-linear terms were included for {0}.', inProse(curves)),
    pairs.length > 0 && t('The model included {0}.', inProse(pairs)),
  ];
}

/** `more` is what the other results of a report have to say. */
export function methodsParagraph(basis: FitBasis, more: readonly string[]): string {
  const { steps, spec, aliased, separation, validation, labels, oddsRatios, options } = basis;
  const { offset, estimator, seed } = spec;
  const hasErrors = !whyNot(options, 'standardErrors') && basis.status !== 'not-converged';
  return sentences(
    ...describeModel(basis),
    ...describeEvidence(basis),
    ...describeSelection(basis),
    ...steps.map((step) => stepInProse(step, labels)),
    ...describeSample(basis),
    describeImputation(basis),
    offset !== null && t('{0} is an offset.', columnLabel(labels, offset)),
    estimatorFor(spec).describe(estimator, basis, seed),
    describeGrouping(basis),
    aliased.length > 0 &&
      t(
        'Terms that were exact combinations of others were left out: {0}.',
        listed(
          aliased.map((name) => labelOfTerm(labels, name)),
          Infinity,
        ),
      ),
    separation && t('The data are separated, so some coefficients have no finite estimate.'),
    describeInference(basis),
    hasErrors &&
      oddsRatios.some(({ shape, moderators }) => shape === 'curve' || moderators.length > 0) &&
      t('Curves, trends and interactions were tested by {0}.', describeJointTests(spec)),
    validation && describeValidation(basis),
    ...new Set(more),
    hasErrors && t('All p-values are two-sided.'),
    t('Analyses were done in Logit Lab, version {0}.', version),
  );
}
