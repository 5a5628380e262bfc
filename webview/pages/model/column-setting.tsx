import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { ColumnInfo } from '../../../src/core/analyses/data/overview';
import type { ModelSpec } from '../../../src/core/spec/model';
import { ColumnSelect } from '../../controls/fields';
import { useEditor } from '../../editor';

type Setting = 'weights' | 'trials' | 'offset' | 'splitGroup' | 'splitDate' | 'curve' | 'curveBy';

/** Chooses a column for one of the model's options, or none. */
export function ColumnSetting({
  setting,
  label,
  where,
  also,
}: {
  setting: Setting;
  label: string;
  where?: (column: ColumnInfo) => boolean;
  also?: Partial<ModelSpec>;
}): VNode {
  const { model, changeModel } = useEditor();
  return (
    <ColumnSelect
      label={label}
      none={t('None')}
      value={model[setting]}
      where={where}
      onChange={(name) => changeModel({ ...also, [setting]: name })}
    />
  );
}
