import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { reasonAgainst } from '../../../src/core/settings/compatibility';
import { isBinary } from '../../../src/core/spec/model';
import { NumberField, Select } from '../../controls/fields';
import { useEditor } from '../../editor';
import { SeedField } from './method-form';
import { ColumnSetting } from './setting-controls';

export function ValidationForm(): VNode {
  const { model, settings, changeModel } = useEditor();
  const { folds, testFraction, splitDate, splitGroup, missCost, falseAlarmCost } = settings;
  const scheme = folds !== null ? 'folds' : testFraction !== null ? 'hold-out' : null;
  return (
    <>
      <Select
        label={t('Validate by')}
        value={scheme}
        choices={[
          [null, t('No validation')],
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
      {(scheme !== null || settings.lambda === 'cv') && splitDate === null && (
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
        </>
      )}
    </>
  );
}
