import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Item } from '../../../src/core/analyses/report/compose';
import { inReportOrder, isInReport } from '../../../src/core/settings/report-contents';
import { itemOf, type ItemSpec } from '../../../src/core/spec/report';
import { DecimalsSelect } from '../../controls/fields';
import { Icon } from '../../controls/icons';
import { MoveButtons } from '../../controls/move-buttons';
import { Button, TextBox } from '../../controls/toolkit';
import { useEditor } from '../../editor';

function ItemForm({ item: { key, title, columns } }: { item: Item }): VNode {
  const { analysis, edit } = useEditor();
  const { caption, decimals } = itemOf(analysis.report, key);
  const change = (settings: Partial<ItemSpec>): void => edit({ kind: 'item', key, change: settings });
  const setDecimals = (column: number, count: number | null): void =>
    change({
      decimals: Array.from({ length: Math.max(decimals.length, column + 1) }, (_, at) =>
        at === column ? count : (decimals.at(at) ?? null),
      ),
    });
  return (
    <div class="step-form">
      <TextBox
        label={t('Caption')}
        value={caption ?? title}
        rows={3}
        onCommit={(typed) => change({ caption: ['', title].includes(typed.trim()) ? null : typed.trim() })}
      />
      {columns.map(({ index, heading }) => (
        <DecimalsSelect
          key={index}
          label={t('Decimals of {0}', heading)}
          value={decimals.at(index) ?? null}
          onChange={(count) => setDecimals(index, count)}
        />
      ))}
    </div>
  );
}

export function ContentsList({ items }: { items: readonly Item[] }): VNode {
  const { analysis, edit } = useEditor();
  const [opened, open] = useState<string>();
  // The order is the analysis's at once, so that quick moves build on each other.
  const keys = inReportOrder(
    analysis,
    items.map(({ key }) => key).filter((key) => isInReport(analysis, key)),
  );

  return (
    <ol class="item-list contents" aria-label={t('Contents')}>
      {keys.map((key, at) => {
        const item = items.find((own) => own.key === key) as Item;
        const name = itemOf(analysis.report, key).caption ?? item.title;
        return (
          <li key={key} data-key={key}>
            <span>{name}</span>
            <div class="item-buttons">
              {item.kind !== 'notice' && (
                <Button look="icon" label={t('Edit {0}', name)} onClick={() => open(opened === key ? undefined : key)}>
                  <Icon name="edit" />
                </Button>
              )}
              <MoveButtons
                name={name}
                items={keys}
                at={at}
                onChange={(order) => edit({ kind: 'report', change: { order } })}
              />
              <Button
                look="icon"
                label={t('Remove {0}', name)}
                onClick={() => edit({ kind: 'show-item', key, isShown: false })}
              >
                <Icon name="remove" />
              </Button>
            </div>
            {opened === key && <ItemForm item={item} />}
          </li>
        );
      })}
    </ol>
  );
}
