import { compare } from '../analyses/compare/compute';
import { presentComparison } from '../analyses/compare/present';
import { preparationKey, type Context } from '../analyses/context';
import { crosstab } from '../analyses/crosstab/compute';
import { presentCrosstab } from '../analyses/crosstab/present';
import { columnsBefore, overview } from '../analyses/data/overview';
import { dataRows, firstRows, modelRows } from '../analyses/data/rows';
import { describe } from '../analyses/describe/compute';
import { presentDescription } from '../analyses/describe/present';
import { fitOf } from '../analyses/fit/fitted';
import { fitView } from '../analyses/fit/present';
import { predictCase } from '../analyses/predict/compute';
import { presentCase } from '../analyses/predict/present';
import { catalogue, compose } from '../analyses/report/compose';
import { training } from '../analyses/training/compute';
import type { Answer, Queries, Query } from '../protocol/queries';
import { asPart } from '../report/report';
import { withBinary, type ModelSpec } from '../spec/model';
import { modelPart } from '../spec/report';

/** After an undo the page may still name a model that has just gone. */
export const modelAt = ({ analysis: { models } }: Context, index: number): ModelSpec =>
  models[Math.min(index, models.length - 1)];

const ANSWERS: { [K in keyof Queries]: (context: Context, query: Query<K>) => Promise<Answer<K>> } = {
  overview: (context) => context.remember('overview', preparationKey(context.analysis), 1, overview),
  'columns-before': (context, { step }) => columnsBefore(context, step),
  async references(context, { model }) {
    const { setup } = await fitOf(context, modelAt(context, model));
    const { coding, outcome } = setup.selection?.candidates ?? setup;
    const classes = { label: outcome.name, levels: outcome.classes, reference: outcome.classes[0] };
    return [classes, ...coding.variables.filter((variable) => variable.kind === 'category')];
  },
  'first-rows': firstRows,
  rows: dataRows,
  'model-rows': (context, query) => modelRows(context, modelAt(context, query.model), query.view, query),
  describe: async (context) => asPart('describe', presentDescription(await describe(context))),
  crosstab: async (context) => asPart('crosstab', presentCrosstab(await crosstab(context))),
  async fit(context, { model, view, threshold, fields }) {
    const spec = modelAt(context, model);
    const shown = await fitView(
      { ...context, typedCase: fields },
      threshold === undefined ? spec : withBinary(spec, { threshold }),
      view,
    );
    return { ...shown, report: asPart(modelPart(context.analysis.models.indexOf(spec)), shown.report) };
  },
  compare: async (context) => asPart('compare', presentComparison(await compare(context))),
  training: (context, query) => training(context, modelAt(context, query.model), query),
  async predict(context, { model, fields }) {
    const result = await predictCase(context, modelAt(context, model), fields);
    return { fields: result.fields, report: presentCase(result) };
  },
  report: (context) => compose(context),
  catalogue,
};

export function answer<K extends keyof Queries>(context: Context, query: Query<K>): Promise<Answer<K>> {
  return ANSWERS[query.kind](context, query);
}
