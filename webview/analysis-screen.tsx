import { t } from '@vscode/l10n';
import type { FunctionComponent, VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { lessonSteps } from '../src/core/editing/lesson';
import { dotNames } from '../src/core/model/choose-predictors';
import type { EditorState, PageName, View } from '../src/core/protocol/webview';
import { settingsOf } from '../src/core/settings/nesting';
import type { Analysis } from '../src/core/spec/analysis';
import { pictureOf } from './charts/draw';
import { Tabs } from './controls/tabs';
import { Button, type Choices } from './controls/toolkit';
import { EditorContext, type Editor } from './editor';
import { listen, send } from './host';
import { LessonBar } from './lesson-bar';
import { CrosstabPage } from './pages/crosstab-page';
import { DataPage } from './pages/data/data-page';
import { DescribePage } from './pages/describe-page';
import { ModelPage } from './pages/model/model-page';
import { PredictPage } from './pages/predict-page';
import { ReportPage } from './pages/report/report-page';
import { TrainingPage } from './pages/training/training-page';
import { NoticeView } from './report/report-view';
import { useAnalysis, type EditModel } from './use-analysis';
import { keep } from './use-kept';
import { useQuery } from './use-query';

const PAGE_VIEWS: Record<PageName, FunctionComponent> = {
  data: DataPage,
  describe: DescribePage,
  crosstab: CrosstabPage,
  model: ModelPage,
  training: TrainingPage,
  predict: PredictPage,
  report: ReportPage,
};
const NO_COLUMNS: Editor['columns'] = [];

const pageNames = (): Choices<PageName> => [
  ['data', t('Data')],
  ['describe', t('Describe')],
  ['crosstab', t('Crosstab')],
  ['model', t('Model')],
  ['training', t('Training')],
  ['predict', t('Predict')],
  ['report', t('Report')],
];

function Pages({
  analysis,
  revision,
  view: wanted,
  onView,
  onEdit,
}: {
  analysis: Analysis;
  revision: number;
  view: View;
  onView: (view: View) => void;
  onEdit: EditModel;
}): VNode {
  const dataKey = JSON.stringify([
    analysis.data,
    revision,
    analysis.reading,
    analysis.columns,
    analysis.labels,
    analysis.steps,
  ]);
  const overview = useQuery<'overview'>({ kind: 'overview' }, dataKey);
  const view = { ...wanted, model: Math.min(wanted.model, analysis.models.length - 1) };
  const model = analysis.models[view.model];
  const columns = overview.value?.columns ?? NO_COLUMNS;
  // Asking for any result again after a cancel also brings the columns back.
  useLayoutEffect(() => void (overview.ending?.status === 'cancelled' && overview.retry()), [view.page]);
  const editor: Editor = {
    analysis,
    model,
    settings: settingsOf(model),
    view,
    overview,
    columns,
    dataKey,
    edit: (edit) => onEdit(edit, view.model, dotNames(columns, model)),
    changeModel: (change) => editor.edit({ kind: 'model', change }),
    show(change) {
      const next = { ...view, showsCoding: false, ...change };
      onView(next);
      send({ type: 'view', view: next });
    },
  };
  useMemo(() => view.lesson && keep('overlays', lessonSteps()[view.lesson].overlays ?? []), [view.lesson]);
  const reading = overview.value?.reading;
  const Page = PAGE_VIEWS[view.page];
  return (
    <EditorContext.Provider value={editor}>
      <header>
        <Tabs panel="page" choices={pageNames()} value={view.page} onChoose={(page) => editor.show({ page })} />
        <span class="file" title={analysis.data}>
          {analysis.data.split(/[\\/]/).at(-1)}
          {(reading?.sheets.length ?? 0) > 1 && ` (${reading?.sheet})`}
          {analysis.reading.encoding !== 'utf-8' &&
            (reading?.format ?? 'text') === 'text' &&
            ` (${analysis.reading.encoding.toUpperCase()})`}
        </span>
        <Button onClick={() => send({ type: 'action', action: 'export-report' })}>{t('Export Report')}…</Button>
      </header>
      {view.lesson && <LessonBar name={view.lesson} />}
      <div id="page" role="tabpanel" aria-labelledby={`page-tab-${view.page}`}>
        <Page key={view.lesson} />
      </div>
    </EditorContext.Provider>
  );
}

export function AnalysisScreen(first: { state: EditorState; view: View }): VNode {
  const [state, edit] = useAnalysis(first.state);
  const [view, setView] = useState(first.view);
  useLayoutEffect(
    () =>
      listen((message) => {
        if (message.type === 'view') setView(message.view);
        if (message.type === 'draw')
          send({ type: 'pictures', pictures: message.charts.map((chart) => pictureOf(chart, message.dpi, 'report')) });
      }),
    [],
  );
  if (state.analysis)
    return <Pages analysis={state.analysis} revision={state.revision} view={view} onView={setView} onEdit={edit} />;
  return (
    <main class="results alone">
      <NoticeView notice={state.problem}>
        <Button look="primary" onClick={() => send({ type: 'action', action: 'open-as-text' })}>
          {t('Open as text')}
        </Button>
      </NoticeView>
    </main>
  );
}
