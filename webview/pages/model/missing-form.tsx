import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { predictorColumns, type Formula } from '../../../src/core/language/formula';
import { ColumnList } from '../../controls/column-list';
import { NumberField } from '../../controls/fields';
import { useEditor } from '../../editor';
import { SeedField } from './method-form';
import { SettingSelect } from './setting-controls';

export function MissingForm({ formula }: { formula: Formula }): VNode {
  const { settings, columns, changeModel } = useEditor();
  const { impute, auxiliary } = settings;
  const used = [formula.outcome, ...predictorColumns(formula)];
  return (
    <>
      <SettingSelect
        label={t('Rows that lack a predictor')}
        value={impute !== null}
        choices={[
          [false, t('Leave them out')],
          [true, t('Multiple imputation')],
        ]}
        changeFor={(isImputed) => ({ impute: isImputed ? 20 : null })}
      />
      {impute !== null && (
        <>
          <NumberField
            label={t('Imputations')}
            value={impute}
            range={[2, 500]}
            isWhole
            onChange={(count) => changeModel({ impute: count })}
          />
          <ColumnList
            label={t('Auxiliary columns')}
            chosen={auxiliary}
            among={columns
              .filter(({ name, isPredictor }) => isPredictor && !used.includes(name))
              .map(({ name }) => name)}
            onChange={(names) => changeModel({ auxiliary: names })}
          />
          <SeedField />
        </>
      )}
    </>
  );
}
