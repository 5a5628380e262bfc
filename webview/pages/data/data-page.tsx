import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { PageRequest } from '../../../src/core/analyses/data/rows';
import { formatCount } from '../../../src/core/text/format';
import { Fold } from '../../controls/fields';
import { useEditor } from '../../editor';
import { Grid } from '../../grid/grid';
import { NoticeView } from '../../report/report-view';
import { FirstRows, PageLayout } from '../layout';
import { ColumnForm } from './column-form';
import { ReadingForm } from './reading-form';
import { StepsList } from './steps-list';

export function DataPage(): VNode {
  const {
    overview: { value: overview },
    columns,
    dataKey,
    view,
  } = useEditor();
  const [wanted, choose] = useState<string>();
  const [sort, setSort] = useState<PageRequest['sort']>();
  // A new name takes a moment to come back from the engine. Until then the choice stays at the same place.
  const place = useRef(0);
  const found = columns.findIndex(({ name }) => name === wanted);
  if (found >= 0) place.current = found;
  const chosen = (columns.at(place.current) ?? columns.at(0))?.name;
  const cycleSort = (column: string): void =>
    setSort(
      sort?.column !== column
        ? { column, descending: false }
        : sort.descending
          ? undefined
          : { column, descending: true },
    );
  const options = (
    <>
      <Fold title={t('Steps')} startsOpen>
        <StepsList />
      </Fold>
      {chosen !== undefined && (
        <Fold title={t('Column')} startsOpen>
          <ColumnForm chosen={chosen} onChoose={choose} />
        </Fold>
      )}
      <Fold title={t('How the file is read')} startsOpen={!view.lesson}>
        <ReadingForm />
      </Fold>
    </>
  );
  return (
    <PageLayout options={options}>
      <div class="data">
        {overview && (
          <div class="notices">
            <p class="notice summary" data-code="rows">
              {t('The data has {0} rows and {1} columns.', formatCount(overview.rowsRead), formatCount(columns.length))}{' '}
              {overview.rowsKept < overview.rowsRead && t('The filters keep {0}.', formatCount(overview.rowsKept))}
            </p>
            {overview.notices.map((notice) => (
              <NoticeView notice={notice} />
            ))}
          </div>
        )}
        <Grid
          label={t('Rows of data')}
          queryFor={(request) => ({ kind: 'rows', ...request })}
          inputs={dataKey}
          meanwhile={<FirstRows />}
          sort={sort}
          onSort={cycleSort}
          chosen={chosen}
          onChoose={choose}
        />
      </div>
    </PageLayout>
  );
}
