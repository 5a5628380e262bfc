import { t } from '@vscode/l10n';
import type { FunctionComponent, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { View } from '../../../src/core/protocol/webview';
import { info } from '../../../src/core/report/notice';
import type { ModelView } from '../../../src/core/report/views';
import { whyNot } from '../../../src/core/settings/compatibility';
import { isBinary, withBinary } from '../../../src/core/spec/model';
import { formatFixed } from '../../../src/core/text/format';
import { Fold, Slider } from '../../controls/fields';
import { Tabs } from '../../controls/tabs';
import type { Choices } from '../../controls/toolkit';
import { useEditor } from '../../editor';
import { Grid } from '../../grid/grid';
import { AnswerView } from '../../report/answer-view';
import { NoticeView, ReportView } from '../../report/report-view';
import { useQuery } from '../../use-query';
import { EffectsForm } from './effects-form';
import { ModelsForm } from './models-form';
import { PointsView } from './points-view';
import { ValidationForm } from './validation-form';

function RowGrids(): VNode {
  const { model, settings, view, dataKey } = useEditor();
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
      {!whyNot(settings, 'eachRow') && grid(t("Each row's probability and class"), 'predictions')}
    </div>
  );
}

function Comparison(): VNode {
  const { analysis, dataKey } = useEditor();
  const asked = useQuery<'compare'>({ kind: 'compare' }, [dataKey, analysis.models]);
  return <AnswerView asked={asked}>{(report) => <ReportView report={report} />}</AnswerView>;
}

function Results({ shown }: { shown: ModelView }): VNode {
  const { analysis, model, settings, view, dataKey, changeModel } = useEditor();
  // Dragging only tries thresholds out, so that one drag is one step to undo.
  const [tried, setTried] = useState<number>();
  useLayoutEffect(() => setTried(undefined), [settings.threshold, view.model]);
  const chosen = tried ?? settings.threshold;
  const number = typeof chosen === 'number' ? chosen : undefined;
  const asked = useQuery<'fit'>({ kind: 'fit', model: view.model, view: shown, threshold: number }, [
    dataKey,
    withBinary(model, { threshold: chosen }),
    analysis.describe.summary,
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
          {shown === 'summary' && <RowGrids />}
        </>
      )}
    </AnswerView>
  );
}

type ViewName = NonNullable<View['modelView']>;

const OPTIONS: Partial<Record<ViewName, FunctionComponent>> = {
  effects: EffectsForm,
  validation: ValidationForm,
  compare: ModelsForm,
};

/** Each view is computed when it is opened, and holds its own options. */
export function ModelViews(): VNode {
  const {
    analysis,
    view: { modelView: shown = 'summary' },
    show,
  } = useEditor();
  const names: Choices<ViewName> = [
    ['summary', t('Summary')],
    ['effects', t('Effects')],
    ['validation', t('Validation')],
    ['diagnostics', t('Diagnostics')],
    ['points', t('Points')],
    ['compare', t('Compare')],
  ];
  const Options = OPTIONS[shown];
  const prompt = info('incomplete', t('Add a copy of this model and change it, to see the two side by side.'));
  return (
    <>
      <div class="views">
        <Tabs panel="view" choices={names} value={shown} onChoose={(modelView) => show({ modelView })} />
      </div>
      <div id="view" role="tabpanel" aria-labelledby={`view-tab-${shown}`} key={shown}>
        {Options && (
          <div class="view-options">
            <Options />
          </div>
        )}
        {shown === 'points' ? (
          <PointsView />
        ) : shown !== 'compare' ? (
          <Results shown={shown} />
        ) : analysis.models.length > 1 ? (
          <Comparison />
        ) : (
          <NoticeView notice={prompt} />
        )}
      </div>
    </>
  );
}
