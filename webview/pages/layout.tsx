import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import { GridView } from '../grid/grid';
import { useEditor } from '../editor';
import { useQuery } from '../use-query';

/** Options in a narrow column, and results in the rest. */
export function PageLayout({ options, children }: { options: ComponentChildren; children: ComponentChildren }): VNode {
  return (
    <div class="page">
      <aside class="options" aria-label={t('Options')}>
        {options}
      </aside>
      <main class="results" tabIndex={0} aria-label={t('Results')}>
        {children}
      </main>
    </div>
  );
}

/** Something to look at while a large file is read. */
export function FirstRows(): VNode {
  const { value: page } = useQuery<'first-rows'>({ kind: 'first-rows' }, useEditor().dataKey);
  return <div class="first-rows">{page && <GridView label={t('First rows')} page={page} />}</div>;
}
