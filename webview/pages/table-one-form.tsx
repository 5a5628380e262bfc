import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { suitsTableOne } from '../../src/core/model/choose-predictors';
import { blankLabel, type Analysis, type ColumnLabel, type Summary } from '../../src/core/spec/analysis';
import { labelEntry } from '../../src/core/table/labels';
import { DecimalsSelect, Select } from '../controls/fields';
import { Checkbox, type Choices } from '../controls/toolkit';
import { useEditor } from '../editor';

const summaryChoices = (usual: string): Choices<Summary | null> => [
  [null, usual],
  ['mean', t('Mean (SD)')],
  ['median', t('Median (IQR)')],
];

function NumberOptions({ name }: { name: string }): VNode {
  const { analysis, edit } = useEditor();
  const { summary, decimals } = labelEntry({ columns: analysis.labels }, name) ?? blankLabel(name);
  const change = (settings: Partial<ColumnLabel>): void => edit({ kind: 'label', column: name, change: settings });
  return (
    <div class="predictor-options">
      <Select
        label={t('As')}
        value={summary}
        choices={summaryChoices(t('Automatic'))}
        onChange={(chosen) => change({ summary: chosen })}
      />
      <DecimalsSelect label={t('Decimals')} value={decimals} onChange={(count) => change({ decimals: count })} />
    </div>
  );
}

const MOST_LISTED = 200;

export function TableOneForm(): VNode {
  const {
    analysis: { describe },
    columns,
    edit,
  } = useEditor();
  const change = (settings: Partial<Analysis['describe']>): void => edit({ kind: 'describe', change: settings });
  const usable = columns.filter((column) => suitsTableOne(column) && column.name !== describe.by);
  const chosen = describe.columns ?? usable.map(({ name }) => name);
  const toggle = (name: string, isIn: boolean): void =>
    change({ columns: usable.map((own) => own.name).filter((own) => (own === name ? isIn : chosen.includes(own))) });
  return (
    <>
      <Checkbox checked={describe.tests} onChange={(tests) => change({ tests })}>
        {t('Table 1, with tests')}
      </Checkbox>
      {describe.tests && (
        <>
          <Select
            label={t('Numbers as')}
            value={describe.summary}
            choices={summaryChoices(t('Suits their skew'))}
            onChange={(summary) => change({ summary })}
          />
          <div class="field" role="group" aria-label={t('Columns of Table 1')}>
            <span class="label">{t('Columns of Table 1')}</span>
            {usable.slice(0, MOST_LISTED).map(({ name, kind, levelCount }) => (
              <div key={name} data-column={name}>
                <Checkbox checked={chosen.includes(name)} onChange={(isIn) => toggle(name, isIn)}>
                  {name}
                </Checkbox>
                {chosen.includes(name) && kind === 'number' && levelCount !== 2 && <NumberOptions name={name} />}
              </div>
            ))}
          </div>
        </>
      )}
    </>
  );
}
