import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { intervalOf } from '../../../src/core/model/check-options';
import type { ModelSpec } from '../../../src/core/spec/model';
import { ColumnSelect, Select } from '../../controls/fields';
import { useEditor } from '../../editor';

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
