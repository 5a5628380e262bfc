import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { isNumber } from '../../src/core/editing/predictors';
import { ColumnSelect, Fold } from '../controls/fields';
import { Button } from '../controls/toolkit';
import { useEditor } from '../editor';
import { AnswerView } from '../report/answer-view';
import { ReportView } from '../report/report-view';
import { useQuery } from '../use-query';
import { PageLayout } from './layout';

export function CrosstabPage(): VNode {
  const {
    analysis: { crosstab, models },
    dataKey,
    edit,
  } = useEditor();
  const asked = useQuery<'crosstab'>({ kind: 'crosstab' }, [dataKey, crosstab, models.map(({ design }) => design)]);
  const change = (sides: Partial<typeof crosstab>): void => edit({ kind: 'crosstab', change: sides });
  const options = (
    <>
      <ColumnSelect label={t('Rows (the outcome)')} value={crosstab.row} onChange={(row) => change({ row })} />
      <ColumnSelect
        label={t('Columns (the groups)')}
        value={crosstab.column}
        onChange={(column) => change({ column })}
      />
      <div class="buttons">
        <Button onClick={() => change({ row: crosstab.column, column: crosstab.row })}>{t('Swap')}</Button>
      </div>
      <Fold title={t('Weights')} startsOpen={crosstab.weights !== null}>
        <ColumnSelect
          label={t('Frequency weights')}
          none={t('None')}
          value={crosstab.weights}
          where={isNumber}
          onChange={(weights) => change({ weights })}
        />
      </Fold>
    </>
  );
  return (
    <PageLayout options={options}>
      <AnswerView asked={asked}>{(report) => <ReportView report={report} />}</AnswerView>
    </PageLayout>
  );
}
