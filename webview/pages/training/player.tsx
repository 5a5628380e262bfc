import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { TrainingResult } from '../../../src/core/analyses/training/compute';
import { type Frame, pathUntil, presentFrame, timelineOf } from '../../../src/core/analyses/training/present';
import { formatFixed, formatPercent, formatValue } from '../../../src/core/text/format';
import { Slider } from '../../controls/fields';
import { Icon } from '../../controls/icons';
import { Button } from '../../controls/toolkit';
import { ReportView } from '../../report/report-view';

/** A run plays in about this long, but no frame is shorter or longer than these. */
const RUN_MS = 8000;
const LEAST_FRAME_MS = 40;
const MOST_FRAME_MS = 700;

export function Player({ result, clock, axes }: Omit<Frame, 'moment'> & { result: TrainingResult }): VNode {
  const { points } = result.runs[0];
  const moments = useMemo(() => timelineOf(result, clock), [result, clock]);
  const last = moments.length - 1;
  const [chosen, setIndex] = useState(Infinity);
  const [isPlaying, setPlaying] = useState(false);
  const index = Math.min(chosen, last);
  const go = (to: number): void => {
    setPlaying(false);
    setIndex(Math.max(0, to));
  };
  // A new run opens on its end, where its figures are.
  useLayoutEffect(() => go(Infinity), [last, points.at(-1)?.logLik]);
  useEffect(() => {
    if (!isPlaying) return undefined;
    const timer = setInterval(
      () => setIndex((at) => at + 1),
      Math.max(LEAST_FRAME_MS, Math.min(MOST_FRAME_MS, RUN_MS / last)),
    );
    return () => clearInterval(timer);
  }, [isPlaying]);
  useEffect(() => void (index === last && setPlaying(false)), [index, isPlaying]);
  const play = (): void => {
    if (index === last) setIndex(0);
    setPlaying(!isPlaying);
  };

  const frame = { moment: moments[index], clock, axes };
  const [{ logLik, accuracy }] = pathUntil(points, frame).slice(-1);
  const report = useMemo(() => presentFrame(result, frame), [result, index, clock, axes]);
  return (
    <>
      <div class="player">
        <div class="transport">
          <Button look="primary" onClick={play}>
            {isPlaying ? t('Pause') : t('Play')}
          </Button>
          <Button look="icon" label={t('First round')} onClick={() => go(0)}>
            <Icon name="first" />
          </Button>
          <Button look="icon" label={t('Previous round')} onClick={() => go(index - 1)}>
            <Icon name="back" />
          </Button>
          <Button look="icon" label={t('Next round')} onClick={() => go(index + 1)}>
            <Icon name="forward" />
          </Button>
          <Button look="icon" label={t('Last round')} onClick={() => go(last)}>
            <Icon name="last" />
          </Button>
          <Slider
            label={clock === 'round' ? t('Round') : t('Milliseconds')}
            value={index}
            shown={[index, last].map((at) => formatValue(moments[at], 3)).join(' / ')}
            range={[0, last, 1]}
            onMove={go}
          />
        </div>
        <p class="readout">
          {t(
            'Log-likelihood {0} (maximum {1}). Accuracy {2} (baseline {3}).',
            formatFixed(logLik, 2),
            formatFixed(result.best.logLik, 2),
            formatPercent(accuracy, 2),
            formatPercent(result.baselineAccuracy, 2),
          )}
        </p>
      </div>
      <ReportView report={report} />
    </>
  );
}
