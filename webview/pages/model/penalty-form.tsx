import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { hasPenalty } from '../../../src/core/settings/feature';
import type { Settings } from '../../../src/core/spec/settings';
import { NumberField, Select } from '../../controls/fields';
import { Checkbox } from '../../controls/toolkit';
import { useEditor } from '../../editor';
import { SettingSelect } from './setting-controls';

export function LambdaRule({ value }: { value: NonNullable<Settings['lambda']> }): VNode {
  const { changeModel } = useEditor();
  return (
    <>
      <Select<'cv' | '1se' | null>
        label={t('Choose lambda by')}
        value={typeof value === 'number' ? null : value}
        choices={[
          ['cv', t('Lowest deviance')],
          ['1se', t('One standard error')],
          [null, t('Typing it')],
        ]}
        onChange={(rule) => changeModel({ lambda: rule ?? 0.01 })}
      />
      {typeof value === 'number' && (
        <NumberField
          label={t('Lambda')}
          value={value}
          range={[1e-12, 1e6]}
          onChange={(lambda) => changeModel({ lambda })}
        />
      )}
    </>
  );
}

export function PenaltyForm(): VNode {
  const { settings, changeModel } = useEditor();
  const { lambda, alpha, standardize, select } = settings;
  const kind = !hasPenalty(settings) ? null : alpha === 1 || alpha === 0 ? alpha : 0.5;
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
          chosen === null
            ? { lambda: null, alpha: 1, standardize: null }
            : { alpha: chosen, lambda: lambda || 'cv', ...(select === 'lasso' && { select: null }) }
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
          <LambdaRule value={lambda ?? 'cv'} />
          <Checkbox checked={standardize ?? true} onChange={(isOn) => changeModel({ standardize: isOn })}>
            {t('Scale the columns')}
          </Checkbox>
        </>
      )}
    </>
  );
}
