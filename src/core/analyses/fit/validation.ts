import type { Cases } from '../../model/design/design';
import type { Fit } from '../../model/fit';
import { performanceAt, type Performance } from '../../model/performance';
import { bootstrap, type BootstrapAccount } from '../../model/resampling/bootstrap';
import { schemeOf } from '../../model/resampling/schemes';
import { foldConfusion, validate, type Validation } from '../../model/resampling/validate';
import type { Setup } from '../../model/setup';
import type { Notice } from '../../report/notice';
import { binaryOf, type ValidationSpec } from '../../spec/model';
import type { ThresholdRule } from '../../spec/settings';
import { quantiles, valuesAt } from '../../stats/quantiles';
import { asNumbers, findColumn, formatDate, type NumberColumn } from '../../table/table';
import type { Context } from '../context';
import { assessmentOf, calibratedOf, fitKey, wholeAnalysis } from './fitted';
import { ruleBehind } from './thresholds';

export interface ValidationResult extends Performance {
  scheme: ValidationSpec['scheme'];
  /** Set where each training set learned a threshold of its own. */
  thresholdRule?: ThresholdRule;
  unscored: number;
  /** Of a split by date, the first and last of the training set and of the validation set. */
  periods?: string[][];
  folds: { trainingRows: number; cases: number; accuracy: number; auc?: number; logLoss: number }[];
  bootstrap?: BootstrapAccount;
  /** Under selection, the share of the training sets that kept each candidate. */
  selected?: { term: string; share: number }[];
}

function periodOf({ kind, values }: NumberColumn, { rows }: Cases): string[] {
  return quantiles(valuesAt(values, rows), [0, 1]).map((value) =>
    kind === 'date' ? formatDate(Math.floor(value)) : String(value),
  );
}

function presentable(
  validation: Validation,
  { spec, selection, prepared }: Setup,
  threshold: number,
  rule?: ThresholdRule,
): ValidationResult {
  const { pooled, folds, unscored, bootstrap: account, termsKept, holdOut } = validation;
  const dates =
    spec.validation.scheme === 'date' ? asNumbers(findColumn(prepared.table, spec.validation.date)) : undefined;
  return {
    scheme: spec.validation.scheme,
    thresholdRule: rule,
    ...performanceAt(pooled, threshold, true, rule && validation.confusionByRule(rule, spec)),
    unscored,
    periods: dates && holdOut && [holdOut.training, holdOut.test].map((cases) => periodOf(dates, cases)),
    bootstrap: account,
    selected: selection?.candidates.coding.terms.map(({ label }) => ({
      term: label,
      share: termsKept.filter((kept) => kept.includes(label)).length / termsKept.length,
    })),
    folds: folds.map((fold) => {
      const { cases, accuracy, auc, logLoss } = performanceAt(
        fold.test,
        threshold,
        false,
        rule && foldConfusion(fold, rule, spec),
      );
      return { trainingRows: fold.trainingRows, cases, accuracy, auc, logLoss };
    }),
  };
}

export async function validationOf(context: Context, fit: Fit): Promise<Validation | undefined> {
  const { spec, whole } = fit.setup;
  const scheme = schemeOf(spec);
  if (!scheme || !whole) return undefined;
  const isBootstrap = spec.validation.scheme === 'bootstrap';
  const { missCost, falseAlarmCost } = binaryOf(spec);
  return context.remember(
    'validation',
    [fitKey(context, spec), spec.validation, isBootstrap && [missCost, falseAlarmCost]],
    1,
    async (own) => {
      const analysis = await wholeAnalysis(own, { ...whole, spec });
      if (!isBootstrap) return validate(own.job, analysis, scheme);
      const { scored } = await assessmentOf(own, fit);
      return bootstrap(own.job, analysis, scheme, scored, await calibratedOf(own, fit));
    },
  );
}

/** Performance on unseen rows, if the model asks for it. */
export async function unseenOf(
  context: Context,
  fit: Fit,
  threshold: number,
): Promise<{ validation: ValidationResult; notices: Notice[] } | undefined> {
  const validation = await validationOf(context, fit);
  return (
    validation && {
      validation: presentable(validation, fit.setup, threshold, await ruleBehind(context, fit)),
      notices: validation.notices,
    }
  );
}
