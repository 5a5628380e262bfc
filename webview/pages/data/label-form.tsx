import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { ColumnLabel } from '../../../src/core/spec/analysis';
import { labelEntry } from '../../../src/core/table/labels';
import { Button, TextBox } from '../../controls/toolkit';
import { useEditor } from '../../editor';

const MOST_CODES = 30;

export function LabelForm({ name }: { name: string }): VNode {
  const { analysis, overview, columns, edit } = useEditor();
  const said = labelEntry({ columns: analysis.labels }, name);
  const inFile = labelEntry({ columns: overview.value?.fileLabels ?? [] }, name);
  const change = (settings: Partial<ColumnLabel>): void => edit({ kind: 'label', column: name, change: settings });
  const box = (key: 'label' | 'unit', title: string, placeholder = ''): VNode => (
    <TextBox
      label={title}
      placeholder={placeholder}
      value={said?.[key] ?? inFile?.[key] ?? ''}
      onCommit={(typed) => change({ [key]: typed.trim() === (inFile?.[key] ?? '') ? null : typed.trim() })}
    />
  );
  const codes = said?.codes ?? [];
  const { levels = [] } = columns.find((column) => column.name === name) ?? {};
  const labelCode = (code: string, label: string): void =>
    change({ codes: [...codes.filter((other) => other.code !== code), ...(label ? [{ code, label }] : [])] });
  return (
    <>
      {box('label', t('Label'), t('as in a sentence'))}
      {box('unit', t('Unit'))}
      {levels.length > 0 && levels.length <= MOST_CODES && (
        <>
          {levels.join() === '0,1' && (
            <div class="buttons">
              <Button
                onClick={() =>
                  change({ codes: [t('No'), t('Yes')].map((label, code) => ({ code: String(code), label })) })
                }
              >
                {t('No and Yes')}
              </Button>
            </div>
          )}
          {levels.map((level) => (
            <TextBox
              key={level}
              label={t('Label of {0}', level)}
              value={codes.find(({ code }) => code === level)?.label ?? ''}
              onCommit={(typed) => labelCode(level, typed.trim())}
            />
          ))}
        </>
      )}
    </>
  );
}
