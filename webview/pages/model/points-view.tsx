import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Field } from '../../../src/core/analyses/predict/compute';
import { formulaOf } from '../../../src/core/editing/predictors';
import { weighedFactors } from '../../../src/core/language/formula';
import { asScorecard } from '../../../src/core/model/predictor-remedies';
import { whyNot } from '../../../src/core/settings/compatibility';
import { NumberField } from '../../controls/fields';
import { Button, Checkbox } from '../../controls/toolkit';
import { useEditor } from '../../editor';
import { AnswerView } from '../../report/answer-view';
import { ReportView } from '../../report/report-view';
import { useKept } from '../../use-kept';
import { useQuery } from '../../use-query';
import { CaseFields, useTypedCase } from '../case-fields';
import { BinsForm } from './bins-form';

function ScaleForm(): VNode {
  const { settings, changeModel } = useEditor();
  const field = (key: 'baseScore' | 'baseOdds' | 'pdo' | 'reasons', label: string, range: [number, number]): VNode => (
    <NumberField
      label={label}
      value={settings[key]}
      range={range}
      isWhole={key === 'reasons'}
      onChange={(value) => changeModel({ [key]: value })}
    />
  );
  return (
    <>
      {field('baseScore', t('Base score'), [-1e6, 1e6])}
      {field('baseOdds', t('Base odds against'), [1e-6, 1e9])}
      {field('pdo', t('Points to double the odds'), [0.01, 1e6])}
      {field('reasons', t('Reasons per row'), [0, 10])}
    </>
  );
}

function MarkedCase({ typed, onChange }: { typed: Field[]; onChange: (typed: Field[]) => void }): VNode {
  const { model, view, dataKey } = useEditor();
  const asked = useQuery<'predict'>({ kind: 'predict', model: view.model, fields: [] }, [dataKey, model]);
  return <CaseFields fields={asked.value?.fields ?? []} typed={typed} onChange={onChange} />;
}

/** A nomogram, or for a model of weights of evidence a scorecard. */
export function PointsView(): VNode {
  const { model, settings, columns, view, dataKey, changeModel } = useEditor();
  const [typed, setTyped] = useTypedCase();
  const [isMarked, setMarked] = useKept('marks-case', typed.length > 0);
  const formula = formulaOf(columns, model);
  const isScorecard = !!formula && weighedFactors(formula).length > 0;
  const fields = isMarked && !isScorecard ? typed : undefined;
  const asked = useQuery<'fit'>({ kind: 'fit', model: view.model, view: 'points', fields }, [dataKey, model]);
  return (
    <>
      {formula && !whyNot(settings, 'binary', 'probabilities') && (
        <div class="view-options">
          {isScorecard ? (
            <ScaleForm />
          ) : (
            <>
              {!whyNot(settings, 'evidence') && (
                <Button
                  title={t('Bins every predictor, and uses its weights of evidence.')}
                  onClick={() => changeModel(asScorecard(formula))}
                >
                  {t('Make a scorecard')}
                </Button>
              )}
              <Checkbox checked={isMarked} onChange={setMarked}>
                {t('Mark a case')}
              </Checkbox>
              {isMarked && <MarkedCase typed={typed} onChange={setTyped} />}
            </>
          )}
        </div>
      )}
      <AnswerView asked={asked}>
        {({ report, bins = [] }) => (
          <ReportView
            report={report}
            leads={Object.fromEntries(bins.map((own) => [`bins:${own.column}`, <BinsForm {...own} />]))}
          />
        )}
      </AnswerView>
    </>
  );
}
