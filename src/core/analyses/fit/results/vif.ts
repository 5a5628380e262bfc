import { t } from '@vscode/l10n';
import { labelOfTerm } from '../../../model/coding/term-labels';
import { varianceInflation } from '../../../model/inference/vif';
import { tableBlock } from '../../../report/report';
import { formatFixed } from '../../../text/format';
import { finiteInverse, inView, type Result } from './result';

export const vifResult: Result<{ vif: ReturnType<typeof varianceInflation> }> = {
  views: inView('diagnostics'),
  optional: 'vif',
  compute({ fit }) {
    const inverse = finiteInverse(fit);
    return inverse && { vif: varianceInflation(fit, inverse) };
  },
  present({ vif, labels }) {
    if (!vif) return [];
    const table = tableBlock(
      'vif',
      t('Variance inflation'),
      [t('Term'), t('VIF'), t('df'), t('Std. error factor')],
      vif.map((row) => [
        labelOfTerm(labels, row.term),
        formatFixed(row.vif, 2),
        String(row.df),
        formatFixed(row.vif ** (0.5 / row.df), 2),
      ]),
      { notes: [t('Generalised for terms of several columns. The last column, VIF^(1/2df), compares across terms.')] },
    );
    return [{ id: 'vif', blocks: [table] }];
  },
};
