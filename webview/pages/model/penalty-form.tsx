import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { NumberField } from '../../controls/fields';
import { Checkbox } from '../../controls/toolkit';
import { useEditor } from '../../editor';
import { SettingSelect } from './setting-controls';

export function PenaltyForm(): VNode {
  const { settings, changeModel } = useEditor();
  const { lambda, alpha, standardize } = settings;
  const kind = !lambda ? null : alpha === 1 || alpha === 0 ? alpha : 0.5;
  return (
    <>
      <SettingSelect
        label={t('Penalty')}
        value={kind}
        choices={[
          [null, t('None')],
          [1, t('Lasso')],
          [0, t('Ridge')],
          [0.5, t('Elastic net')],
        ]}
        changeFor={(chosen) =>
          chosen === null ? { lambda: null, alpha: 1, standardize: null } : { alpha: chosen, lambda: lambda || 'cv' }
        }
      />
      {kind === 0.5 && (
        <NumberField
          label={t('Alpha')}
          value={alpha}
          range={[0, 1]}
          onChange={(value) => changeModel({ alpha: value ?? 0.5 })}
        />
      )}
      {kind !== null && (
        <>
          <NumberField
            label={t('Lambda')}
            value={lambda === 'cv' ? null : lambda}
            range={[1e-12, 1e6]}
            empty={t('By cross-validation')}
            onChange={(value) => changeModel({ lambda: value ?? 'cv' })}
          />
          <Checkbox checked={standardize ?? true} onChange={(isOn) => changeModel({ standardize: isOn })}>
            {t('Scale the columns')}
          </Checkbox>
        </>
      )}
    </>
  );
}
