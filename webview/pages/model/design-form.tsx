import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { isNumber } from '../../../src/core/editing/predictors';
import { isMainEffectOf, writeFormula, type Formula } from '../../../src/core/language/formula';
import type { Settings } from '../../../src/core/spec/settings';
import { ColumnSelect, Select } from '../../controls/fields';
import { useEditor } from '../../editor';
import { useKept } from '../../use-kept';
import { ColumnSetting, SettingSelect } from './setting-controls';

type Kind = 'independent' | 'survey' | 'matched' | 'grouped';

function IndependentRows(): VNode {
  const { se, cluster } = useEditor().settings;
  return (
    <>
      <ColumnSetting
        setting="cluster"
        label={t('Cluster by')}
        also={(name) => ({ se: name === null ? 'model' : 'cluster' })}
      />
      {cluster === null && (
        <SettingSelect<Settings['se']>
          label={t('Standard errors')}
          value={se}
          choices={[
            ['model', t('From the model')],
            ['hc0', t('Robust (HC0)')],
            ['hc1', t('Robust (HC1)')],
          ]}
          changeFor={(chosen) => ({ se: chosen })}
        />
      )}
    </>
  );
}

function Survey(): VNode {
  const { lonelyPsu } = useEditor().settings;
  return (
    <>
      <ColumnSetting setting="surveyWeights" label={t('Survey weights')} where={isNumber} />
      <ColumnSetting setting="strata" label={t('Strata')} />
      <ColumnSetting setting="psu" label={t('Sampling units')} />
      {lonelyPsu !== null && (
        <SettingSelect<Settings['lonelyPsu']>
          label={t('A stratum with one unit')}
          value={lonelyPsu}
          choices={[
            [null, t('Ask')],
            ['adjust', t('Compare it with the overall mean')],
            ['certainty', t('Take it as chosen with certainty')],
          ]}
          changeFor={(rule) => ({ lonelyPsu: rule })}
        />
      )}
    </>
  );
}

export function DesignForm({ formula }: { formula: Formula }): VNode {
  const { settings, view, changeModel } = useEditor();
  // A design is part of the model only once its column has been chosen.
  const [chosen, setChosen] = useKept<Kind>(`design-${view.model}`, 'independent');
  const fitted =
    formula.group !== undefined
      ? 'grouped'
      : settings.surveyWeights !== null
        ? 'survey'
        : settings.matched !== null
          ? 'matched'
          : undefined;
  const kind = fitted ?? chosen;
  const withGroup = (group: string | null): string =>
    writeFormula({
      ...formula,
      group: group ?? undefined,
      terms: formula.terms.filter((term) => group === null || !isMainEffectOf(term, group)),
    });
  const choose = (next: Kind): void => {
    setChosen(next);
    if (fitted)
      changeModel({
        surveyWeights: null,
        strata: null,
        psu: null,
        lonelyPsu: null,
        matched: null,
        ...(fitted === 'grouped' && { formula: withGroup(null) }),
      });
  };
  return (
    <>
      <Select<Kind>
        label={t('How the rows were collected')}
        value={kind}
        choices={[
          ['independent', t('One by one, or in clusters')],
          ['survey', t('In a survey with weights')],
          ['matched', t('As matched cases and controls')],
          ['grouped', t('In groups whose risks differ')],
        ]}
        onChange={choose}
      />
      {kind === 'survey' && <Survey />}
      {kind === 'matched' && <ColumnSetting setting="matched" label={t('Matched sets')} />}
      {kind === 'grouped' && (
        <ColumnSelect
          label={t('A random intercept for each')}
          none={t('None')}
          value={formula.group ?? null}
          where={({ name }) => name !== formula.outcome}
          onChange={(group) => changeModel({ formula: withGroup(group) })}
        />
      )}
      {(kind === 'independent' || kind === 'grouped') && (
        <>
          <ColumnSetting setting="weights" label={t('Frequency weights')} where={isNumber} />
          <ColumnSetting
            setting="trials"
            label={t('Trials (the outcome counts successes)')}
            where={isNumber}
            also={() => ({ family: 'binary' })}
          />
        </>
      )}
      <ColumnSetting setting="offset" label={t('Offset')} where={isNumber} />
      {kind === 'independent' && <IndependentRows />}
    </>
  );
}
