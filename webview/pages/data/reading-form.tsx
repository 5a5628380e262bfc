import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { DecimalMark, Reading } from '../../../src/core/spec/analysis';
import { asChoices, NumberField, Select, splitList } from '../../controls/fields';
import { Button, Checkbox, TextBox, type Choices } from '../../controls/toolkit';
import { useEditor } from '../../editor';
import { send } from '../../host';

/** The choice of leaving it to the reader, which says what the reader found. */
export const automatic = (found?: string): readonly [null, string] => [
  null,
  found === undefined ? t('Automatic') : t('Automatic: {0}', found),
];

export function decimalChoices(found?: DecimalMark): Choices<DecimalMark | null> {
  const names = { '.': t('point (1.5)'), ',': t('comma (1,5)') };
  return [automatic(found && names[found]), ['.', names['.']], [',', names[',']]];
}

export function ReadingForm(): VNode {
  const {
    analysis: { reading },
    overview,
    edit,
  } = useEditor();
  const change = (settings: Partial<Reading>): void => edit({ kind: 'reading', change: settings });
  const found = overview.value?.reading;
  const format = found?.format ?? 'text';
  const delimiters: Choices<string> = [
    [',', t('comma')],
    [';', t('semicolon')],
    ['\t', t('tab')],
    ['|', t('bar')],
    [' ', t('space')],
  ];
  const marks = new Set(overview.value?.sources.filter(({ kind }) => kind === 'number').map(({ decimal }) => decimal));
  return (
    <>
      {found?.sheet !== undefined && (
        <Select
          label={t('Sheet')}
          value={found.sheet}
          choices={asChoices(found.sheets)}
          onChange={(sheet) => change({ sheet })}
        />
      )}
      {format === 'text' && (
        <>
          <div class="field">
            <span class="label">{t('Encoding')}</span>
            <Button onClick={() => send({ type: 'action', action: 'encoding' })}>
              {reading.encoding.toUpperCase()}…
            </Button>
          </div>
          <Select
            label={t('Delimiter')}
            value={reading.delimiter}
            choices={[
              automatic(
                reading.delimiter === null ? delimiters.find(([own]) => own === found?.delimiter)?.[1] : undefined,
              ),
              ...delimiters,
            ]}
            onChange={(delimiter) => change({ delimiter })}
          />
        </>
      )}
      <Select
        label={t('Decimal mark')}
        value={reading.decimal}
        choices={decimalChoices(reading.decimal === null && marks.size === 1 ? [...marks][0] : undefined)}
        onChange={(decimal) => change({ decimal })}
      />
      {format !== 'parquet' && (
        <>
          <NumberField
            label={t('Header line (0 for none)')}
            value={reading.headerLine}
            range={[0, 10_000]}
            isWhole
            empty={automatic(found && String(found.headerLine))[1]}
            onChange={(headerLine) => change({ headerLine })}
          />
          <Checkbox checked={reading.skipLabels} onChange={(skipLabels) => change({ skipLabels })}>
            {t('Skip labels and units below the header')}
          </Checkbox>
          <Checkbox checked={reading.skipFooter} onChange={(skipFooter) => change({ skipFooter })}>
            {t('Skip totals and notes at the end')}
          </Checkbox>
        </>
      )}
      {reading.multilineCells !== null && (
        <Select<boolean | null>
          label={t('A quote that spans lines')}
          value={reading.multilineCells}
          choices={[automatic(), [true, t('Makes one cell')], [false, t('Is ordinary text')]]}
          onChange={(multilineCells) => change({ multilineCells })}
        />
      )}
      <TextBox
        label={t('Missing codes in every column')}
        value={reading.missing.join(', ')}
        placeholder="-99, 999"
        onCommit={(typed) => change({ missing: splitList(typed) })}
      />
      <div class="buttons">
        <Button onClick={() => send({ type: 'action', action: 'data-file' })}>{t('Use another file…')}</Button>
      </div>
    </>
  );
}
