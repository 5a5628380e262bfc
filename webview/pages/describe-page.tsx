import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { ColumnSelect } from '../controls/fields';
import { Button, Checkbox } from '../controls/toolkit';
import { useEditor } from '../editor';
import { AnswerView } from '../report/answer-view';
import { ReportView } from '../report/report-view';
import { useQuery } from '../use-query';
import { FirstRows, PageLayout } from './layout';
import { TableOneForm } from './table-one-form';

export function DescribePage(): VNode {
  const {
    analysis: { describe, models },
    dataKey,
    edit,
    show,
  } = useEditor();
  const asked = useQuery<'describe'>({ kind: 'describe' }, [dataKey, describe, models.map(({ design }) => design)]);
  const options = (
    <>
      <ColumnSelect
        label={t('Split by')}
        none={t('None')}
        value={describe.by}
        where={({ levels }) => !!levels && levels.length <= 20}
        onChange={(by) => edit({ kind: 'describe', change: { by } })}
      />
      <Checkbox
        checked={describe.correlations}
        onChange={(correlations) => edit({ kind: 'describe', change: { correlations } })}
      >
        {t('Correlation matrix')}
      </Checkbox>
      {(describe.by !== null || describe.tests) && <TableOneForm />}
      <div class="buttons">
        <Button look="primary" onClick={() => show({ page: 'model' })}>
          {t('Fit a model')}
        </Button>
      </div>
    </>
  );
  return (
    <PageLayout options={options}>
      <AnswerView asked={asked} meanwhile={<FirstRows />}>
        {(report) => <ReportView report={report} />}
      </AnswerView>
    </PageLayout>
  );
}
