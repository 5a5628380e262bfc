import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Field } from '../../src/core/analyses/predict/compute';
import { asChoices, Fold, Select } from '../controls/fields';
import { Button, TextBox } from '../controls/toolkit';
import { useEditor } from '../editor';
import { send } from '../host';
import { AnswerView } from '../report/answer-view';
import { ReportView } from '../report/report-view';
import { useKept } from '../use-kept';
import { useQuery } from '../use-query';
import { PageLayout } from './layout';
import { ModelSelect } from './model/models-form';

export function PredictPage(): VNode {
  const { model, view, dataKey } = useEditor();
  const [typed, setTyped] = useKept<Field[]>('case', []);
  const asked = useQuery<'predict'>({ kind: 'predict', model: view.model, fields: typed }, [dataKey, model]);
  const field = ({ name, value: first, levels }: Field): VNode => {
    const value = typed.find((own) => own.name === name)?.value ?? first;
    const change = (text: string): void =>
      setTyped([...typed.filter((own) => own.name !== name), { name, value: text }]);
    return levels ? (
      <Select
        key={name}
        label={name}
        value={value}
        choices={[...asChoices(levels), ['', t('(missing)')]]}
        onChange={change}
      />
    ) : (
      <TextBox key={name} label={name} value={value} onInput={change} onCommit={change} />
    );
  };
  const options = (
    <>
      <ModelSelect />
      {asked.value?.fields.map(field)}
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
