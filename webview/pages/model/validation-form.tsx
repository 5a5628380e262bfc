import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { formulaOf } from '../../../src/core/editing/predictors';
import { reasonAgainst } from '../../../src/core/settings/compatibility';
import { choosesLambda } from '../../../src/core/settings/feature';
import { isBinary } from '../../../src/core/spec/model';
import type { Settings } from '../../../src/core/spec/settings';
import { ColumnList } from '../../controls/column-list';
import { NumberField } from '../../controls/fields';
import { useEditor } from '../../editor';
import { SeedField } from './method-form';
import { ColumnSetting, SettingSelect } from './setting-controls';

export function ValidationForm(): VNode {
  const { model, settings, columns, changeModel } = useEditor();
  const { folds, testFraction, bootstrap, fitOn, markers, splitDate, splitGroup, missCost, falseAlarmCost } = settings;
  const scheme =
    bootstrap !== null ? 'bootstrap' : folds !== null ? 'folds' : testFraction !== null ? 'hold-out' : null;
  return (
    <>
      <SettingSelect
        label={t('Validate by')}
        value={scheme}
        choices={[
          [null, t('No validation')],
          ['hold-out', t('A hold-out')],
          ['folds', t('Cross-validation')],
          ['bootstrap', t('Bootstrap')],
        ]}
        changeFor={(chosen) => ({
          folds: chosen === 'folds' ? 5 : null,
          testFraction: chosen === 'hold-out' ? 0.25 : null,
          bootstrap: chosen === 'bootstrap' ? 200 : null,
          ...(chosen !== 'hold-out' && { splitDate: null }),
        })}
      />
      {scheme === 'bootstrap' && (
        <NumberField
          label={t('Resamples')}
          value={bootstrap}
          range={[20, 10_000]}
          isWhole
          onChange={(value) => changeModel({ bootstrap: value })}
        />
      )}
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
      {scheme === 'hold-out' && (
        <SettingSelect<Settings['fitOn']>
          label={t('Report the model of')}
          value={fitOn}
          choices={[
            ['all', t('All rows')],
            ['training', t('Training set')],
          ]}
          changeFor={(rows) => ({ fitOn: rows })}
        />
      )}
      {(scheme !== null || choosesLambda(settings)) && splitDate === null && (
        <ColumnSetting setting="splitGroup" label={t('Keep groups together')} />
      )}
      {scheme === 'hold-out' && splitGroup === null && (
        <ColumnSetting
          setting="splitDate"
          label={t('Hold out the latest by')}
          where={({ kind }) => kind !== 'category'}
        />
      )}
      {!reasonAgainst(settings, { seed: 0 }) && <SeedField />}
      {isBinary(model) && (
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
          <ColumnList
            label={t('Single markers')}
            chosen={markers}
            among={columns
              .filter(
                ({ kind, levelCount, name }) =>
                  (kind === 'number' || levelCount === 2) && name !== formulaOf(columns, model)?.outcome,
              )
              .map(({ name }) => name)}
            onChange={(names) => changeModel({ markers: names })}
          />
        </>
      )}
    </>
  );
}
