import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { termLabel, type Formula } from '../../../src/core/language/formula';
import { criterionOf } from '../../../src/core/settings/learning-features';
import { criterionName } from '../../../src/core/settings/names';
import { CRITERIA, type Settings } from '../../../src/core/spec/settings';
import { ColumnList } from '../../controls/column-list';
import { NumberField } from '../../controls/fields';
import { useEditor } from '../../editor';
import { LambdaRule } from './penalty-form';
import { SettingSelect } from './setting-controls';

export function SelectionForm({ formula }: { formula: Formula }): VNode {
  const { settings, changeModel } = useEditor();
  const { select, lambda, selectP, force } = settings;
  const criterion = criterionOf(settings);
  return (
    <>
      <SettingSelect<Settings['select']>
        label={t('Select terms')}
        value={select}
        choices={[
          [null, t('Keep them all')],
          ['backward', t('Backward')],
          ['forward', t('Forward')],
          ['both', t('Both directions')],
          ['univariable', t('Univariable screen')],
          ['lasso', t('Lasso, then refit')],
        ]}
        changeFor={(chosen) => ({ select: chosen, ...(select === 'lasso' && { lambda: null }) })}
      />
      {select === 'lasso' && <LambdaRule value={lambda ?? 'cv'} />}
      {select !== null && select !== 'lasso' && (
        <SettingSelect
          label={t('Criterion')}
          value={criterion}
          choices={CRITERIA.map((own) => [own, criterionName(own)])}
          changeFor={(chosen) => ({ criterion: chosen })}
        />
      )}
      {select !== null && select !== 'lasso' && criterion === 'p' && (
        <NumberField
          label={t('Keep if p is below')}
          value={selectP}
          range={[1e-9, 0.99]}
          onChange={(value) => changeModel({ selectP: value ?? 0.05 })}
        />
      )}
      {select !== null && (
        <ColumnList
          label={t('Always keep')}
          chosen={force}
          among={formula.terms.map(termLabel)}
          onChange={(terms) => changeModel({ force: terms })}
        />
      )}
    </>
  );
}
