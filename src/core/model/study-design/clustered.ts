import { t } from '@vscode/l10n';
import { refuse } from '../../report/notice';
import type { DesignSpec } from '../../spec/model';
import { columnLabel } from '../../table/labels';
import { asCategory } from '../../table/levels';
import { findColumn } from '../../table/table';
import { formatCount } from '../../text/format';
import { quoted } from '../../text/phrases';
import { byUnit, meatOf, sandwich } from './sandwich';
import type { StudyDesign } from './study-design';

/** Rows of one cluster may be alike in any way. The covariance is that of Liang and Zeger (1986), times G / (G - 1). */
export function clusteredRows({ cluster }: Extract<DesignSpec, { kind: 'clustered' }>): StudyDesign {
  return {
    unit: cluster,
    test: 'wald',
    async covariance(job, fit, inverse, sharesSlopes) {
      const { design, units } = byUnit(fit.design, asCategory(findColumn(fit.setup.prepared.table, cluster)).codes);
      const clusters = units.reduce((count, unit, at) => count + Number(unit !== units[at + 1]), 0);
      if (clusters === 1)
        refuse(
          'one-cluster',
          t('{0} has one value on the rows in use. Cluster standard errors need several clusters.', quoted(cluster)),
        );
      const meat = await meatOf(job, { design, parameters: fit.parameters, sharesSlopes, units });
      return { matrix: sandwich(inverse, meat, clusters / (clusters - 1)), clusters };
    },
    describeErrors: ({ clusters, labels }) =>
      t(
        'Confidence intervals and p-values are by the Wald method, with standard errors clustered by {0} ({1} clusters).',
        columnLabel(labels, cluster),
        formatCount(clusters),
      ),
  };
}
