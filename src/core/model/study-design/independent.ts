import { t } from '@vscode/l10n';
import { freeCount } from '../../math/vectors';
import type { DesignSpec } from '../../spec/model';
import { numbersOf } from '../../table/table';
import { caseCount } from '../design/design';
import { meatOf, sandwich } from './sandwich';
import type { StudyDesign } from './study-design';

/** Each row stands for one or more people who have nothing to do with the others. */
export function independentRows({
  errors,
  frequencies,
  trials,
}: Extract<DesignSpec, { kind: 'independent' }>): StudyDesign {
  return {
    unit: null,
    test: errors === 'model' ? 'likelihood-ratio' : 'wald',
    async covariance(job, fit, inverse, sharesSlopes) {
      if (errors === 'model') return { matrix: inverse };
      const { prepared, sample } = fit.setup;
      const copies = numbersOf(prepared.table, frequencies);
      const meat = await meatOf(job, {
        design: fit.design,
        parameters: fit.parameters,
        sharesSlopes,
        units: fit.design.rows,
        copies,
      });
      // HC1 is HC0 times n / (n - k) (MacKinnon and White 1985). A row of trials is one observation.
      const n =
        trials === null ? caseCount(fit.design) : sample.rows.reduce((total, row) => total + (copies?.[row] ?? 1), 0);
      return { matrix: sandwich(inverse, meat, errors === 'hc1' ? n / (n - freeCount(fit.aliased)) : 1) };
    },
    describeErrors: () =>
      errors === 'model'
        ? t('Confidence intervals and p-values are by the Wald method.')
        : t(
            'Confidence intervals and p-values are by the Wald method, with robust standard errors ({0}).',
            errors.toUpperCase(),
          ),
  };
}
