import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { SourceInfo } from '../../../src/core/analyses/data/overview';
import { isUsualMissing } from '../../../src/core/cells/missing';
import { renameProblem, switchType } from '../../../src/core/editing/predictors';
import { optionsOf, type ColumnOptions, type DateOrder, type PercentScale } from '../../../src/core/spec/analysis';
import { describeMissingCount } from '../../../src/core/table/missing-counts';
import { asChoices, CheckedText, Fold, NumberField, Select, splitList } from '../../controls/fields';
import { Checkbox, TextBox } from '../../controls/toolkit';
import { useEditor } from '../../editor';
import { LabelForm } from './label-form';
import { automatic, decimalChoices } from './reading-form';

function SourceOptions({ source }: { source: SourceInfo }): VNode {
  const { analysis, edit } = useEditor();
  const options = optionsOf(analysis.columns, source.source);
  const change = (settings: Partial<ColumnOptions>): void =>
    edit({ kind: 'column', source: source.source, change: settings });
  const counted = source.missingCodes.map(({ code, count }) => ({
    code,
    text: describeMissingCount({ code, count }),
    isFixed: code === '' || !isUsualMissing(code),
  }));
  return (
    <>
      <Select<SourceInfo['kind']>
        label={t('Type')}
        value={source.kind}
        choices={[
          ['number', t('Number')],
          ['category', t('Category')],
          ['date', t('Date')],
        ]}
        onChange={(type) => edit(switchType(source, type))}
      />
      {source.kind === 'number' && (
        <Select
          label={t('Decimal mark of this column')}
          value={options.decimal}
          choices={decimalChoices(options.decimal ? undefined : source.decimal)}
          onChange={(decimal) => change({ decimal })}
        />
      )}
      {source.kind === 'date' && (
        <Select<DateOrder | null>
          label={t('Order of day and month')}
          value={options.dateOrder}
          choices={[automatic(), ['day-first', t('Day first')], ['month-first', t('Month first')]]}
          onChange={(dateOrder) => change({ dateOrder })}
        />
      )}
      {source.hasShortYears && (
        <NumberField
          label={t('Two-digit years start at')}
          value={options.yearsFrom ?? analysis.reading.yearsFrom}
          range={[100, 9900]}
          isWhole
          empty={t('Choose…')}
          onChange={(yearsFrom) => change({ yearsFrom })}
        />
      )}
      {source.kind === 'number' && source.hasPercents && (
        <Select<PercentScale | null>
          label={t('Percentages')}
          value={options.percent}
          choices={[automatic(), ['points', t('10% is the same as 10')], ['fractions', t('10% is the same as 0.1')]]}
          onChange={(percent) => change({ percent })}
        />
      )}
      {((source.kind === 'category' && !source.wasNumbers) || !options.mergeSpellings) && (
        <Checkbox checked={options.mergeSpellings} onChange={(mergeSpellings) => change({ mergeSpellings })}>
          {t('Merge spellings')}
        </Checkbox>
      )}
      <div class="field" data-id="missing-codes">
        <span class="label">{t('Counted as missing')}</span>
        {counted.length + options.keep.length === 0 && <span class="note">{t('No cells')}</span>}
        {counted.map(({ code, text, isFixed }) =>
          isFixed ? (
            <span key={code}>{text}</span>
          ) : (
            <Checkbox key={`missing ${code}`} checked onChange={() => change({ keep: [...options.keep, code] })}>
              {text}
            </Checkbox>
          ),
        )}
        {options.keep.map((code) => (
          <Checkbox
            key={`kept ${code}`}
            checked={false}
            onChange={() => change({ keep: options.keep.filter((other) => other !== code) })}
          >
            {code}
          </Checkbox>
        ))}
      </div>
      <TextBox
        label={t('More missing codes')}
        value={options.missing.join(', ')}
        placeholder="999"
        onCommit={(typed) => change({ missing: splitList(typed) })}
      />
    </>
  );
}

export function ColumnForm({ chosen, onChoose }: { chosen: string; onChoose: (name: string) => void }): VNode {
  const { analysis, columns, overview, edit } = useEditor();
  const source = overview.value?.sources.find(({ name }) => name === chosen);
  const rename = (to: string): void => {
    edit({ kind: 'rename', from: chosen, to, source: source?.source });
    onChoose(to.trim());
  };
  return (
    <>
      <Select
        label={t('Column')}
        value={chosen}
        choices={asChoices(columns.map(({ name }) => name))}
        onChange={onChoose}
      />
      <CheckedText
        label={t('Name')}
        value={chosen}
        problemWith={(typed) => renameProblem(columns, chosen, typed)}
        onCommit={rename}
      />
      <Fold title={t('Labels')} startsOpen={analysis.labels.length > 0}>
        <LabelForm key={`labels ${chosen}`} name={chosen} />
      </Fold>
      {source && <SourceOptions key={source.source} source={source} />}
    </>
  );
}
