import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { Fold } from '../controls/fields';
import { Button } from '../controls/toolkit';
import { useEditor } from '../editor';
import { send } from '../host';
import { AnswerView } from '../report/answer-view';
import { ReportView } from '../report/report-view';
import { useQuery } from '../use-query';
import { CaseFields, useTypedCase } from './case-fields';
import { PageLayout } from './layout';
import { ModelSelect } from './model/models-form';

export function PredictPage(): VNode {
  const { model, view, dataKey } = useEditor();
  const [typed, setTyped] = useTypedCase();
  const asked = useQuery<'predict'>({ kind: 'predict', model: view.model, fields: typed }, [dataKey, model]);
  const options = (
    <>
      <ModelSelect />
      <CaseFields fields={asked.value?.fields ?? []} typed={typed} onChange={setTyped} />
      {asked.value && (
        <Fold title={t('Use the model')} startsOpen>
          <Button onClick={() => send({ type: 'action', action: 'score' })}>{t('Score a CSV')}…</Button>
          <Button onClick={() => send({ type: 'action', action: 'save-model' })}>{t('Save Model')}…</Button>
          <Button onClick={() => send({ type: 'action', action: 'export-code' })}>{t('Export Code')}…</Button>
        </Fold>
      )}
    </>
  );
  return (
    <PageLayout options={options}>
      <AnswerView asked={asked}>{({ report }) => <ReportView report={report} />}</AnswerView>
    </PageLayout>
  );
}
