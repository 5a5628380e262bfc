import { t } from '@vscode/l10n';
import { predictorColumns } from '../../../language/formula';
import { categoryNamed } from '../../../model/coding/columns';
import { splitUnit } from '../../../model/study-design/study-design';
import type { Summary } from '../../../spec/analysis';
import { labelEntry } from '../../../table/labels';
import { findColumn } from '../../../table/table';
import type { Baseline } from '../../baseline/baseline';
import { baselineOf } from '../../baseline/compute';
import { baselineTable } from '../../baseline/present';
import { validationOf } from '../validation';
import { inView, type Result } from './result';

/** The outcome and every candidate, in the two sets of a hold-out. */
export const setsResult: Result<{ sets?: Baseline & { summary: Summary | null } }> = {
  views: inView('validation'),
  optional: 'sets',
  async compute({ context, fit, basis: { labels }, kept }) {
    const holdOut = (await validationOf(context, fit))?.holdOut;
    const { whole, spec, selection, coding } = fit.setup;
    if (!holdOut || !whole) return {};
    const names = [...(spec.design.trials === null ? [whole.outcome.name] : []), ...predictorColumns(whole.formula)];
    const coded = names.filter(
      (name) =>
        name === whole.outcome.name ||
        categoryNamed(selection?.candidates.coding ?? coding, name) ||
        labelEntry(labels, name)?.codes.length,
    );
    const baseline = await kept(
      'sets',
      (job) =>
        baselineOf(job, {
          columns: names.map((name) => findColumn(whole.prepared.table, name)),
          everybody: whole.cases,
          groups: [holdOut.training, holdOut.test],
          isCategory: ({ name }) => coded.includes(name),
          isTested: splitUnit(spec) === null,
        }),
      [spec.validation, coded],
    );
    return { sets: { ...baseline, summary: context.analysis.describe.summary } };
  },
  present({ sets, labels }) {
    if (!sets) return [];
    const look = {
      id: 'table-1-by-set',
      title: t('Characteristics of the training and validation sets'),
      groups: [t('Training set'), t('Validation set')],
      labels,
      summary: sets.summary,
      notes: [],
    };
    return [{ id: 'sets', title: t('The two sets'), folded: true, blocks: [baselineTable(sets, look)] }];
  },
};
