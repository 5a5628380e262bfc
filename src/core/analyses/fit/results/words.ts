import { t } from '@vscode/l10n';
import { parameterLabel } from '../../../model/coding/term-labels';
import { tableBlock } from '../../../report/report';
import { sigmoidChart } from '../../sigmoid/present';
import { drawing } from './result';

export const wordsResult = drawing('summary', (basis) => {
  const readings = basis.coefficients.flatMap((coefficient) =>
    coefficient.reading ? [[parameterLabel(basis, coefficient), coefficient.reading]] : [],
  );
  const table = tableBlock('readings', t('What each coefficient says'), [t('Term'), t('Reading')], readings, {
    labelColumns: 2,
  });
  return [
    { id: 'readings', title: t('The coefficients in words'), folded: true, blocks: readings.length > 0 ? [table] : [] },
    {
      id: 'sigmoid',
      title: t('The sigmoid function'),
      folded: true,
      blocks: basis.family === 'binary' ? [sigmoidChart()] : [],
    },
  ];
});
