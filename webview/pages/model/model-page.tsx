import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { formulaOf } from '../../../src/core/editing/predictors';
import { isBinary, isPenalised } from '../../../src/core/model/check-options';
import { formatFixed } from '../../../src/core/text/format';
import { Fold, Slider } from '../../controls/fields';
import { TextBox } from '../../controls/toolkit';
import { useEditor } from '../../editor';
import { Grid } from '../../grid/grid';
import { AnswerView } from '../../report/answer-view';
import { ReportView } from '../../report/report-view';
import { useKept } from '../../use-kept';
import { useQuery } from '../../use-query';
import { PageLayout } from '../layout';
import { CountsForm } from './counts-form';
import { ExtrasForm } from './extras-form';
import { InferenceForm } from './inference-form';
import { InteractionsForm } from './interactions-form';
import { MethodForm } from './method-form';
import { ModelSelect, ModelsForm } from './models-form';
import { OutcomeForm } from './outcome-form';
import { PenaltyForm } from './penalty-form';
import { PredictorsForm } from './predictors-form';
import { FittedLevels } from './reference-select';
import { ValidationForm } from './validation-form';

function ModelForm(comparing: Parameters<typeof ModelsForm>[0]): VNode {
  const { model, view, columns, dataKey, changeModel } = useEditor();
  const formula = useMemo(() => formulaOf(columns, model), [columns, model]);
  const references = useQuery<'references'>({ kind: 'references', model: view.model }, [
    dataKey,
    { ...model, threshold: 0 },
  ]);
  return (
    <>
      <ModelSelect />
      <FittedLevels.Provider value={references}>
        <OutcomeForm formula={formula} />
        {formula && <PredictorsForm formula={formula} />}
      </FittedLevels.Provider>
      <TextBox
        label={t('Formula')}
        value={model.formula}
        rows={3}
        placeholder="y ~ a + C(b)"
        onCommit={(typed) => changeModel({ formula: typed.trim() })}
      />
      {formula && (
        <div>
          {isBinary(model) && (
            <Fold title={t('Method')}>
              <MethodForm />
              {model.method === 'newton' && <PenaltyForm />}
            </Fold>
          )}
          <Fold title={t('Interactions')}>
            <InteractionsForm formula={formula} />
          </Fold>
          <Fold title={t('Weights, trials and offset')}>
            <CountsForm />
          </Fold>
          {!isPenalised(model) && (
            <Fold title={t('Inference')}>
              <InferenceForm />
            </Fold>
          )}
          <Fold title={t('Validation')}>
            <ValidationForm />
          </Fold>
          <Fold title={t('More results')}>
            <ExtrasForm formula={formula} />
          </Fold>
          <Fold title={t('Several models')} startsOpen={comparing.isComparing}>
            <ModelsForm {...comparing} />
          </Fold>
        </div>
      )}
    </>
  );
}

function RowGrids(): VNode {
  const { model, view, dataKey } = useEditor();
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void (view.showsCoding && box.current?.scrollIntoView()), [view.showsCoding]);
  const grid = (label: string, shown: 'coded' | 'predictions', startsOpen = false): VNode => (
    <Fold key={`${shown} ${startsOpen}`} title={label} startsOpen={startsOpen}>
      <div class="model-rows" data-id={shown}>
        <Grid
          label={label}
          queryFor={(request) => ({ kind: 'model-rows', model: view.model, view: shown, ...request })}
          inputs={[dataKey, model]}
        />
      </div>
    </Fold>
  );
  return (
    <div ref={box}>
      {grid(t('Dummy-coded rows'), 'coded', view.showsCoding)}
      {grid(t("Each row's probability and class"), 'predictions')}
    </div>
  );
}

function Comparison(): VNode {
  const { analysis, dataKey } = useEditor();
  const asked = useQuery<'compare'>({ kind: 'compare' }, [dataKey, analysis.models]);
  return <AnswerView asked={asked}>{(report) => <ReportView report={report} />}</AnswerView>;
}

function FitResults(): VNode {
  const { model, view, dataKey, changeModel } = useEditor();
  // Dragging only tries thresholds out, so that one drag is one step to undo.
  const [tried, setTried] = useState<number>();
  useLayoutEffect(() => setTried(undefined), [model.threshold, view.model]);
  const chosen = tried ?? model.threshold;
  const number = typeof chosen === 'number' ? chosen : undefined;
  const asked = useQuery<'fit'>({ kind: 'fit', model: view.model, threshold: number }, [
    dataKey,
    { ...model, threshold: number === undefined ? chosen : 0 },
  ]);
  const threshold = number ?? asked.value?.threshold ?? 0.5;
  const slider = isBinary(model) && (
    <Slider
      label={t('Threshold')}
      value={threshold}
      shown={formatFixed(threshold, 3)}
      range={[0, 1, 0.005]}
      onMove={setTried}
      onRelease={(value) => changeModel({ threshold: value })}
    />
  );
  return (
    <AnswerView asked={asked}>
      {({ report }) => (
        <>
          <ReportView report={report} leads={{ fit: slider }} />
          <RowGrids />
        </>
      )}
    </AnswerView>
  );
}

export function ModelPage(): VNode {
  const { models } = useEditor().analysis;
  const [isComparing, setComparing] = useKept('comparing', false);
  return (
    <PageLayout options={<ModelForm isComparing={isComparing} onCompare={setComparing} />}>
      {isComparing && models.length > 1 && (
        <div class="comparison">
          <Comparison />
        </div>
      )}
      <FitResults />
    </PageLayout>
  );
}
