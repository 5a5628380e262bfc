import { config, t } from '@vscode/l10n';
import { render, type VNode } from 'preact';
import type { Boot, Screen } from '../src/core/protocol/webview';
import { chartsOf } from '../src/core/render/document';
import { AnalysisScreen } from './analysis-screen';
import { pictureOf } from './charts/draw';
import { Button } from './controls/toolkit';
import { send } from './host';
import { SigmoidPage } from './pages/sigmoid-page';
import { ReportView } from './report/report-view';

function screenView(screen: Screen): VNode {
  if (screen.kind === 'analysis') return <AnalysisScreen state={screen.state} view={screen.view} />;
  if (screen.kind === 'sigmoid') return <SigmoidPage />;
  return (
    <main class="results alone">
      {screen.canExport && (
        <div class="buttons">
          <Button
            onClick={() =>
              send({
                type: 'export-page',
                pictures: chartsOf([screen.report]).map((chart) => pictureOf(chart, 300, 'report')),
              })
            }
          >
            {t('Export Report')}…
          </Button>
        </div>
      )}
      <ReportView report={screen.report} />
    </main>
  );
}

const { screen, translations } = JSON.parse(document.getElementById('boot')?.textContent ?? '') as Boot;
if (translations) config({ contents: translations });
send({ type: 'ready' });
render(screenView(screen), document.getElementById('root') as HTMLElement);
