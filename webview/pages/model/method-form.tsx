import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { methodName } from '../../../src/core/analyses/fit/methods-text';
import { ascentSettings } from '../../../src/core/model/ascent/settings';
import { isAscent, type Method, METHODS } from '../../../src/core/spec/model';
import { NumberField, Select } from '../../controls/fields';
import { Checkbox } from '../../controls/toolkit';
import { useEditor } from '../../editor';
import { useKept } from '../../use-kept';

const DEFAULTS = { step: null, iterations: null, start: null, standardize: null };

export function SeedField(): VNode {
  const { model, changeModel } = useEditor();
  return (
    <NumberField
      label={t('Seed')}
      value={model.seed}
      range={[0, 2 ** 31 - 1]}
      isWhole
      onChange={(seed) => changeModel({ seed: seed ?? 1 })}
    />
  );
}

export function MethodForm(): VNode {
  const { model, changeModel } = useEditor();
  const { method, tutorial, step, iterations, start, standardize } = model;
  const methods = METHODS.filter(
    (own) => !own.startsWith('stochastic') || (model.weights === null && model.trials === null),
  );
  const settings = isAscent(method)
    ? ascentSettings({ ...model, step: null, iterations: null, start: null }, method, 1)
    : undefined;
  const choose = (chosen: Method): void => changeModel({ ...DEFAULTS, method: chosen });
  const [before, setBefore] = useKept<Method>('method-before-tutorial', 'newton');
  const setTutorial = (isOn: boolean): void => {
    if (isOn) setBefore(method);
    const next = isOn ? (isAscent(method) ? method : 'gradient') : isAscent(before) ? method : before;
    changeModel({ ...DEFAULTS, tutorial: isOn, method: next });
  };
  return (
    <>
      <Select
        label={t('Method')}
        value={method}
        choices={methods.map((own) => [own, methodName(own)])}
        onChange={choose}
      />
      <Checkbox checked={tutorial} onChange={setTutorial}>
        {t("The tutorial's settings")}
      </Checkbox>
      {settings && (
        <>
          <Checkbox checked={standardize ?? !tutorial} onChange={(isOn) => changeModel({ standardize: isOn })}>
            {t('Scale the columns')}
          </Checkbox>
          <NumberField
            label={t('Step')}
            value={step}
            range={[1e-15, 1e6]}
            empty={String(settings.step ?? t('Automatic'))}
            onChange={(value) => changeModel({ step: value })}
          />
          <NumberField
            label={t('Rounds')}
            value={iterations}
            range={[1, 1e6]}
            isWhole
            empty={tutorial ? String(settings.rounds) : t('Automatic')}
            onChange={(value) => changeModel({ iterations: value })}
          />
          <NumberField
            label={t('Starting weights')}
            value={start}
            range={[-1e6, 1e6]}
            empty={String(settings.start)}
            onChange={(value) => changeModel({ start: value })}
          />
          {method !== 'gradient' && <SeedField />}
        </>
      )}
    </>
  );
}
