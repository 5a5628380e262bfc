import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Settings } from '../../../src/core/spec/settings';

function updateRule({ method, tutorial }: Settings): [formula: string, remark: string] {
  const oneRow = 'w ← w + α (yᵢ − pᵢ) xᵢ';
  switch (method) {
    case 'newton':
      return [
        'w ← w + (XᵀWX)⁻¹ ∇ℓ,  W = diag(p(1 − p))',
        t('The curvature chooses the length and the direction of each step.'),
      ];
    case 'firth':
      return ['w ← w + (XᵀWX)⁻¹ Xᵀ(y − p + h(½ − p))', t('Each row is pulled towards ½ by its leverage h.')];
    case 'gradient':
      return ['w ← w + α ∇ℓ', t('One step of size α uphill, from all the rows at once.')];
    case 'stochastic':
      return [
        oneRow,
        tutorial
          ? t('One step for each row, in the order of the file.')
          : t('One step for each row, shuffled. The late weights are averaged.'),
      ];
    case 'stochastic-decay':
      return [
        `${oneRow},  ${tutorial ? 'α = 4/(1 + i + j) + 0.01' : 'α → 0'}`,
        tutorial
          ? t('One step for each row, shuffled: draw i of pass j.')
          : t('One step for each row, shuffled, with a step that falls to zero.'),
      ];
  }
}

export function Mathematics({ settings }: { settings: Settings }): VNode {
  const [rule, remark] = updateRule(settings);
  const lines = [
    [t('Sigmoid'), 'p = 1 / (1 + exp(−x·w))'],
    [t('Log-likelihood'), 'ℓ = Σ y ln p + (1−y) ln(1−p)'],
    [t('Gradient'), '∇ℓ = Xᵀ(y − p)'],
    [t('Update'), rule],
  ];
  return (
    <>
      <dl class="mathematics">
        {lines.map(([name, formula]) => (
          <div>
            <dt>{name}</dt>
            <dd>{formula}</dd>
          </div>
        ))}
      </dl>
      <p class="note">{remark}</p>
    </>
  );
}
