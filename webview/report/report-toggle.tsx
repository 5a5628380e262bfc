import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { isInReport } from '../../src/core/settings/report-contents';
import { Icon } from '../controls/icons';
import { Button } from '../controls/toolkit';
import { EditorContext } from '../editor';

/** Puts a table or a chart into the report, or takes it out. */
export function ReportToggle({ itemKey: key }: { itemKey?: string }): VNode | null {
  const editor = useContext(EditorContext);
  if (!editor || key === undefined) return null;
  const isShown = isInReport(editor.analysis, key);
  return (
    <Button
      look="icon"
      label={isShown ? t('Remove from report') : t('Add to report')}
      onClick={() => editor.edit({ kind: 'show-item', key, isShown: !isShown })}
    >
      <Icon name={isShown ? 'reported' : 'report'} />
    </Button>
  );
}
