import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { type Formula, predictorColumns } from '../../../src/core/language/formula';
import { reconciled } from '../../../src/core/model/check-options';
import { type Extra, EXTRAS } from '../../../src/core/spec/model';
import { Checkbox } from '../../controls/toolkit';
import { useEditor } from '../../editor';
import { ColumnSetting } from './column-setting';

export function ExtrasForm({ formula }: { formula: Formula }): VNode {
  const { model, changeModel } = useEditor();
  const names: Record<Extra, string> = {
    tables: t('Tables 1 and 2'),
    'term-tests': t('Test of each term'),
    margins: t('Average marginal effects'),
    vif: t('Variance inflation'),
    diagnostics: t('Residuals and influence'),
    performance: t('Calibration, lift and thresholds'),
  };
  const applicable = reconciled({ ...model, with: [...EXTRAS] }).with;
  const toggle = (extra: Extra, isOn: boolean): void =>
    changeModel({ with: EXTRAS.filter((own) => (own === extra ? isOn : model.with.includes(own))) });
  const predictors = predictorColumns(formula);
  return (
    <>
      <div class="tick-list">
        {(Object.keys(names) as Extra[])
          .filter((extra) => applicable.includes(extra))
          .map((extra) => (
            <Checkbox key={extra} checked={model.with.includes(extra)} onChange={(isOn) => toggle(extra, isOn)}>
              {names[extra]}
            </Checkbox>
          ))}
      </div>
      <ColumnSetting
        setting="curve"
        label={t('Plot probability against')}
        where={({ name }) => predictors.includes(name)}
      />
      {model.curve !== null && (
        <ColumnSetting
          setting="curveBy"
          label={t('One curve for each')}
          where={({ name }) => predictors.includes(name) && name !== model.curve}
        />
      )}
    </>
  );
}
