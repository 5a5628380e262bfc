import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { sigmoidChart } from '../../src/core/analyses/sigmoid/present';
import { formatFixed } from '../../src/core/text/format';
import { Slider } from '../controls/fields';
import { ChartView } from '../report/chart-view';

export function SigmoidPage(): VNode {
  const [weight, setWeight] = useState(1);
  const [intercept, setIntercept] = useState(0);
  return (
    <main class="results alone">
      <p class="notice summary">
        {t(
          'The sigmoid turns any number into a probability. The weight sets how steep it is, and the intercept moves it sideways.',
        )}
      </p>
      <Slider
        label={t('Weight')}
        value={weight}
        shown={formatFixed(weight, 1)}
        range={[-5, 5, 0.1]}
        onMove={setWeight}
      />
      <Slider
        label={t('Intercept')}
        value={intercept}
        shown={formatFixed(intercept, 1)}
        range={[-10, 10, 0.1]}
        onMove={setIntercept}
      />
      <ChartView chart={{ ...sigmoidChart(weight, intercept), size: 'large' }} />
    </main>
  );
}
