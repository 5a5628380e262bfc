import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { isNumber } from '../../../src/core/editing/predictors';
import type { Settings } from '../../../src/core/spec/settings';
import { useEditor } from '../../editor';
import { ColumnSetting, SettingSelect } from './setting-controls';

export function DesignForm(): VNode {
  const { se, cluster } = useEditor().settings;
  return (
    <>
      <ColumnSetting setting="weights" label={t('Frequency weights')} where={isNumber} />
      <ColumnSetting
        setting="trials"
        label={t('Trials (the outcome counts successes)')}
        where={isNumber}
        also={() => ({ family: 'binary' })}
      />
      <ColumnSetting setting="offset" label={t('Offset')} where={isNumber} />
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
