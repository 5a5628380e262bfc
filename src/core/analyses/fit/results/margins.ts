import { t } from '@vscode/l10n';
import { parameterLabel } from '../../../model/coding/term-labels';
import { marginalEffects, type MarginalEffect } from '../../../model/inference/margins';
import { tableBlock } from '../../../report/report';
import { estimateCells, estimateHeadings } from '../estimate-cells';
import { emptyCellsOf } from '../fitted';
import { inView, type Result } from './result';

export const marginsResult: Result<{ marginalEffects: MarginalEffect[] }> = {
  views: inView('effects'),
  optional: 'margins',
  async compute({ context, fit, inference, kept }) {
    if (!inference.covariance || fit.separation) return undefined;
    const cells = await emptyCellsOf(context, fit);
    return { marginalEffects: await kept('margins', (job) => marginalEffects(job, { fit, inference }, cells)) };
  },
  present(result) {
    const effects = result.marginalEffects;
    if (!effects) return [];
    const note = t(
      'The mean change in probability for one unit of a number, from the reference to a level, or from 0 or false to 1 or true. Wald intervals and p-values by the delta method.',
    );
    const table = tableBlock(
      'margins',
      t('Average marginal effects'),
      [t('Term'), ...estimateHeadings(t('Effect'), effects)],
      effects.map((effect) => [parameterLabel(result, effect), ...estimateCells(effect)]),
      { notes: [note] },
    );
    return [{ id: 'margins', blocks: [table] }];
  },
};
