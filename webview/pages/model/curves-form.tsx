import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { formulaOf } from '../../../src/core/editing/predictors';
import { predictorColumns } from '../../../src/core/language/formula';
import { useEditor } from '../../editor';
import { ColumnSetting } from './setting-controls';

export function CurvesForm(): VNode {
  const { columns, model } = useEditor();
  const formula = formulaOf(columns, model);
  const predictors = formula ? predictorColumns(formula) : [];
  const { curve } = model.results;
  return (
    <>
      <ColumnSetting
        setting="curve"
        label={t('Plot probability against')}
        where={({ name }) => predictors.includes(name)}
      />
      {curve !== null && (
        <ColumnSetting
          setting="curveBy"
          label={t('One curve for each')}
          where={({ name }) => predictors.includes(name) && name !== curve}
        />
      )}
    </>
  );
}
