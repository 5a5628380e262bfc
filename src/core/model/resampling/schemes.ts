import { t } from '@vscode/l10n';
import { seededPart } from '../../math/random';
import { isBinary, type ModelSpec } from '../../spec/model';
import { allRows } from '../../table/table';
import { formatCount, formatPercent } from '../../text/format';
import { casesWhere, type Cases } from '../design/design';
import type { Observations } from '../setup';
import { splitUnit } from '../study-design/study-design';
import { equalShares, resampler, splitByDate, splitCases, type Split } from './splits';

/** Cases to learn from and cases to test on. A row's count is its weight, or else the times that it is listed. */
export interface Resample {
  training: Cases;
  test: Cases;
}

export interface Scheme {
  /** What its figures are headed. */
  name: string;
  /** Each is made only when it is wanted, so that they are not all in memory at once. */
  draw(observed: Observations): (() => Resample)[];
  /** For the methods paragraph. */
  describe(): string[];
}

function byTurns({ cases, partOf }: Split<Cases>, tested: readonly number[]): (() => Resample)[] {
  return tested.map((part) => () => ({
    training: casesWhere(cases, (at) => partOf[at] !== part),
    test: casesWhere(cases, (at) => partOf[at] === part),
  }));
}

/** How a model is tested on unseen rows, if it is. */
export function schemeOf(spec: ModelSpec): Scheme | undefined {
  const { validation, seed } = spec;
  const unit = splitUnit(spec);
  const together = unit === null ? [] : [t('Rows with the same {0} stayed together.', unit)];
  const deal = ({ prepared, cases }: Observations, shares: number[]): Split<Cases> =>
    splitCases(prepared.table, cases, shares, unit, seed);
  switch (validation.scheme) {
    case 'none':
      return undefined;
    case 'hold-out':
      return {
        name: t('Validation set'),
        draw: (setup) => byTurns(deal(setup, [1 - validation.fraction, validation.fraction]), [1]),
        describe: () => [
          t(
            'A random {0} of the rows, stratified by outcome, formed the validation set (seed {1}).',
            formatPercent(validation.fraction, 0),
            seed,
          ),
          ...together,
        ],
      };
    case 'date':
      return {
        name: t('Validation set'),
        draw: ({ prepared, cases }) =>
          byTurns(splitByDate(prepared.table, cases, validation.date, validation.fraction), [1]),
        describe: () => [
          t(
            'The latest {0} of the rows by {1} formed the validation set.',
            formatPercent(validation.fraction, 0),
            validation.date,
          ),
        ],
      };
    case 'bootstrap':
      return {
        name: t('Corrected for optimism'),
        draw: ({ prepared, cases }) => {
          const resample = resampler(prepared.table, cases, unit);
          return Array.from({ length: validation.resamples }, (_, turn) => () => resample(seededPart(seed, turn)));
        },
        describe: () => [
          t(
            'Performance was corrected for optimism by the bootstrap, with {0} resamples (seed {1}).',
            formatCount(validation.resamples),
            seed,
          ),
          ...together,
        ],
      };
    case 'folds':
      return {
        name: t('Cross-validation'),
        draw: (setup) => byTurns(deal(setup, equalShares(validation.folds)), [...allRows(validation.folds)]),
        describe: () => [
          t('Performance was estimated by stratified {0}-fold cross-validation (seed {1}).', validation.folds, seed),
          ...together,
          ...(isBinary(spec)
            ? [t('The AUC is the mean over the folds, and its interval allows for their shared training rows.')]
            : []),
        ],
      };
  }
}
