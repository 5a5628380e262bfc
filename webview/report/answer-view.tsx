import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import type { Progress } from '../../src/core/parallel/job';
import { info } from '../../src/core/report/notice';
import { formatFixed, formatPercent } from '../../src/core/text/format';
import { Button } from '../controls/toolkit';
import { useEditor } from '../editor';
import { send } from '../host';
import type { Asked } from '../use-query';
import { NoticeView } from './report-view';

const PASSING_PROBLEMS = ['worker-stopped', 'file-changed', 'out-of-memory', 'unreadable-file', 'bug'];

/** The log-likelihood so far, while training is still running. */
function Sparkline({ curve }: { curve: NonNullable<Progress['logLiks']> }): VNode {
  const values = curve.map(([, value]) => value);
  const low = Math.min(...values);
  const high = Math.max(...values);
  const [round, value] = curve[curve.length - 1];
  return (
    <>
      <svg class="sparkline" viewBox="0 -1 100 22" aria-hidden="true">
        <polyline
          points={curve.map(([x, y]) => `${(100 * x) / round},${(20 * (high - y)) / (high - low || 1)}`).join(' ')}
        />
      </svg>
      <span>{t('Round {0}, log-likelihood {1}', round, formatFixed(value, 2))}</span>
    </>
  );
}

function Working({ progress }: { progress?: Progress }): VNode {
  const { stage = t('Working'), fraction, logLiks = [] } = progress ?? {};
  return (
    <div class="working">
      <div role="status">
        <progress value={fraction} aria-label={stage} />
        <span>
          {stage}… {fraction !== undefined && formatPercent(fraction, 0)}
        </span>
        {logLiks.length > 1 && <Sparkline curve={logLiks} />}
        <Button onClick={() => send({ type: 'cancel-all' })}>{t('Cancel')}</Button>
      </div>
    </div>
  );
}

/** An answer, with progress above it while a newer one is on its way, or else the reason why there is none. */
export function AnswerView<T>({
  asked,
  children,
  meanwhile,
}: {
  asked: Asked<T>;
  children: (value: T) => ComponentChildren;
  meanwhile?: ComponentChildren;
}): VNode {
  const { value, ending, isPending, progress } = asked;
  const { overview } = useEditor();
  const retry = (): void => {
    asked.retry();
    if (!overview.value) overview.retry();
  };
  const again = (
    <Button look="primary" onClick={retry}>
      {t('Try again')}
    </Button>
  );
  return (
    <div class="answer" aria-busy={isPending}>
      {isPending && <Working progress={progress} />}
      <div class={isPending && ending ? 'stale' : undefined}>
        {ending?.status === 'failed' && (
          <NoticeView notice={ending.problem}>{PASSING_PROBLEMS.includes(ending.problem.code) && again}</NoticeView>
        )}
        {ending?.status === 'cancelled' && !isPending && (
          <NoticeView notice={info('cancelled', t('Cancelled.'))}>{again}</NoticeView>
        )}
        {value !== undefined ? children(value) : isPending && meanwhile}
      </div>
    </div>
  );
}
