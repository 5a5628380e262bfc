import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { ascentSettings } from '../../../src/core/model/ascent/settings';
import { reasonAgainst } from '../../../src/core/settings/compatibility';
import { methodName } from '../../../src/core/settings/names';
import { intervalOf } from '../../../src/core/spec/model';
import { isAscent, METHODS, type Method, type Settings } from '../../../src/core/spec/settings';
import { NumberField } from '../../controls/fields';
import { Checkbox } from '../../controls/toolkit';
import { useEditor } from '../../editor';
import { useKept } from '../../use-kept';
import { Allowed, SettingSelect } from './setting-controls';

const DEFAULTS = { step: null, iterations: null, start: null, standardize: null };

export function SeedField(): VNode {
  const { settings, changeModel } = useEditor();
  return (
    <NumberField
      label={t('Seed')}
      value={settings.seed}
      range={[0, 2 ** 31 - 1]}
      isWhole
      onChange={(seed) => changeModel({ seed: seed ?? 1 })}
    />
  );
}

export function IntervalSelect(): VNode {
  const { model } = useEditor();
  return (
    <Allowed change={{ interval: 'wald' }}>
      <SettingSelect<Settings['interval']>
        label={t('Intervals and p-values')}
        value={intervalOf(model)}
        choices={[
          ['wald', t('Wald')],
          ['profile', t('Profile likelihood')],
        ]}
        changeFor={(interval) => ({ interval })}
      />
    </Allowed>
  );
}

export function MethodForm(): VNode {
  const {
    model: { estimator },
    settings,
    changeModel,
  } = useEditor();
  const { method, tutorial, step, iterations, start, standardize } = settings;
  const usual =
    'stepSize' in estimator && ascentSettings({ ...estimator, stepSize: null, iterations: null, start: null }, 1, 1);
  const [before, setBefore] = useKept<Method>('method-before-tutorial', 'newton');
  const setTutorial = (isOn: boolean): void => {
    if (isOn) setBefore(method);
    const next = isOn ? (isAscent(method) ? method : 'gradient') : isAscent(before) ? method : before;
    changeModel({ ...DEFAULTS, tutorial: isOn, method: next });
  };
  return (
    <>
      <SettingSelect
        label={t('Method')}
        value={method}
        choices={METHODS.map((own) => [own, methodName(own)])}
        changeFor={(chosen) => ({ ...DEFAULTS, method: chosen, tutorial: tutorial && isAscent(chosen) })}
      />
      {!reasonAgainst(settings, { method: 'gradient' }) && (
        <Checkbox checked={tutorial} onChange={setTutorial}>
          {t("The tutorial's settings")}
        </Checkbox>
      )}
      {usual && (
        <>
          <Checkbox checked={standardize ?? !tutorial} onChange={(isOn) => changeModel({ standardize: isOn })}>
            {t('Scale the columns')}
          </Checkbox>
          <NumberField
            label={t('Step')}
            value={step}
            range={[1e-15, 1e6]}
            empty={String(usual.stepSize ?? t('Automatic'))}
            onChange={(value) => changeModel({ step: value })}
          />
          <NumberField
            label={t('Rounds')}
            value={iterations}
            range={[1, 1e6]}
            isWhole
            empty={tutorial ? String(usual.rounds) : t('Automatic')}
            onChange={(value) => changeModel({ iterations: value })}
          />
          <NumberField
            label={t('Starting weights')}
            value={start}
            range={[-1e6, 1e6]}
            empty={String(usual.start)}
            onChange={(value) => changeModel({ start: value })}
          />
          {!reasonAgainst(settings, { seed: 0 }) && <SeedField />}
        </>
      )}
    </>
  );
}
