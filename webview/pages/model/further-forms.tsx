// The folded groups of the model's form. An option that does not apply to the model is not shown.
import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { ColumnInfo } from '../../../src/core/analyses/data/overview';
import { type Formula, predictorColumns } from '../../../src/core/language/formula';
import { intervalOf, isBinary, reconciled } from '../../../src/core/model/check-options';
import { type Extra, EXTRAS, type ModelSpec } from '../../../src/core/spec/model';
import { ColumnSelect, NumberField, Select } from '../../controls/fields';
import { Checkbox } from '../../controls/toolkit';
import { useEditor } from '../../editor';
import { SeedField } from './method-form';

type ColumnSetting = 'weights' | 'trials' | 'offset' | 'splitGroup' | 'splitDate' | 'curve' | 'curveBy';

const isNumber = ({ kind }: ColumnInfo): boolean => kind === 'number';

function ColumnSetting({
  setting,
  label,
  where,
  also,
}: {
  setting: ColumnSetting;
  label: string;
  where?: (column: ColumnInfo) => boolean;
  also?: Partial<ModelSpec>;
}): VNode {
  const { model, changeModel } = useEditor();
  return (
    <ColumnSelect
      label={label}
      none={t('None')}
      value={model[setting]}
      where={where}
      onChange={(name) => changeModel({ ...also, [setting]: name })}
    />
  );
}

export function CountsForm(): VNode {
  const { model } = useEditor();
  return (
    <>
      <ColumnSetting setting="weights" label={t('Frequency weights')} where={isNumber} />
      <ColumnSetting
        setting="trials"
        label={t('Trials (the outcome counts successes)')}
        where={isNumber}
        also={{ family: null, levels: null }}
      />
      {isBinary(model) && <ColumnSetting setting="offset" label={t('Offset')} where={isNumber} />}
    </>
  );
}

export function InferenceForm(): VNode {
  const { model, changeModel } = useEditor();
  const { se, cluster, method } = model;
  return (
    <>
      {se === 'model' && (
        <Select<ModelSpec['interval']>
          label={t('Intervals and p-values')}
          value={intervalOf(model)}
          choices={[
            ['wald', t('Wald')],
            ['profile', t('Profile likelihood')],
          ]}
          onChange={(interval) => changeModel({ interval })}
        />
      )}
      {method !== 'firth' && cluster === null && (
        <Select<ModelSpec['se']>
          label={t('Standard errors')}
          value={se}
          choices={[
            ['model', t('From the model')],
            ['hc0', t('Robust (HC0)')],
            ['hc1', t('Robust (HC1)')],
          ]}
          onChange={(chosen) => changeModel({ se: chosen })}
        />
      )}
      {method !== 'firth' && (
        <ColumnSelect
          label={t('Cluster by')}
          none={t('None')}
          value={cluster}
          onChange={(name) => changeModel({ cluster: name, se: name === null ? 'model' : 'cluster' })}
        />
      )}
    </>
  );
}

export function ValidationForm(): VNode {
  const { model, changeModel } = useEditor();
  const { folds, testFraction, splitDate, splitGroup, missCost, falseAlarmCost } = model;
  const scheme = folds !== null ? 'folds' : testFraction !== null ? 'hold-out' : null;
  return (
    <>
      <Select
        label={t('Test on')}
        value={scheme}
        choices={[
          [null, t('Training rows only')],
          ['hold-out', t('A hold-out')],
          ['folds', t('Cross-validation')],
        ]}
        onChange={(chosen) =>
          changeModel({ folds: chosen === 'folds' ? 5 : null, testFraction: chosen === 'hold-out' ? 0.25 : null })
        }
      />
      {scheme === 'folds' && (
        <NumberField
          label={t('Folds')}
          value={folds}
          range={[2, 100]}
          isWhole
          onChange={(value) => changeModel({ folds: value })}
        />
      )}
      {scheme === 'hold-out' && (
        <NumberField
          label={t('Share held out')}
          value={testFraction}
          range={[0.01, 0.99]}
          onChange={(value) => changeModel({ testFraction: value })}
        />
      )}
      {scheme !== null && splitDate === null && (
        <ColumnSetting setting="splitGroup" label={t('Keep groups together')} />
      )}
      {scheme === 'hold-out' && splitGroup === null && (
        <ColumnSetting
          setting="splitDate"
          label={t('Hold out the latest by')}
          where={({ kind }) => kind !== 'category'}
        />
      )}
      {scheme !== null && splitDate === null && <SeedField />}
      {isBinary(model) && (scheme !== null || model.with.includes('performance')) && (
        <>
          <NumberField
            label={t('Cost of a missed event')}
            value={missCost}
            range={[1e-6, 1e12]}
            onChange={(value) => changeModel({ missCost: value ?? 1 })}
          />
          <NumberField
            label={t('Cost of a false alarm')}
            value={falseAlarmCost}
            range={[1e-6, 1e12]}
            onChange={(value) => changeModel({ falseAlarmCost: value ?? 1 })}
          />
        </>
      )}
    </>
  );
}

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
