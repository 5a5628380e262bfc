import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { isNumber } from '../../../src/core/editing/predictors';
import { isBinary } from '../../../src/core/model/check-options';
import { useEditor } from '../../editor';
import { ColumnSetting } from './column-setting';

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
