import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { formulaOf } from '../../../src/core/editing/predictors';
import { withBinary } from '../../../src/core/spec/model';
import { Fold } from '../../controls/fields';
import { TextBox } from '../../controls/toolkit';
import { useEditor } from '../../editor';
import { useQuery } from '../../use-query';
import { PageLayout } from '../layout';
import { DesignForm } from './design-form';
import { InteractionsForm } from './interactions-form';
import { IntervalSelect, MethodForm } from './method-form';
import { MissingForm } from './missing-form';
import { ModelViews } from './model-views';
import { ModelSelect } from './models-form';
import { OutcomeForm } from './outcome-form';
import { PenaltyForm } from './penalty-form';
import { PredictorsForm } from './predictors-form';
import { FittedLevels } from './reference-select';
import { SelectionForm } from './selection-form';

function ModelForm(): VNode {
  const { model, view, columns, dataKey, changeModel } = useEditor();
  const formula = useMemo(() => formulaOf(columns, model), [columns, model]);
  const references = useQuery<'references'>({ kind: 'references', model: view.model }, [
    dataKey,
    withBinary(model, { threshold: 0 }),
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
          <Fold title={t('Interactions')}>
            <InteractionsForm formula={formula} />
          </Fold>
          <Fold
            title={t('Study design')}
            startsOpen={model.design.kind !== 'independent' || !!model.imputation || formula.group !== undefined}
          >
            <DesignForm formula={formula} />
            <MissingForm formula={formula} />
          </Fold>
          <Fold title={t('Method')} startsOpen={!!model.selection || model.estimator.method !== 'newton'}>
            <SelectionForm formula={formula} />
            <MethodForm />
            <PenaltyForm />
            <IntervalSelect />
          </Fold>
        </div>
      )}
    </>
  );
}

export function ModelPage(): VNode {
  return (
    <PageLayout options={<ModelForm />}>
      <ModelViews />
    </PageLayout>
  );
}
