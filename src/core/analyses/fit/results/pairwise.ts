import { t } from '@vscode/l10n';
import { comparedClasses, contrasts, type Contrast } from '../../../model/effects/contrasts';
import { MOST_STRATA } from '../../../model/effects/odds-ratios';
import {
  combinedPoint,
  levelsOf,
  moderatorsOf,
  predictorsOf,
  strataOf,
  type Condition,
  type Predictor,
} from '../../../model/effects/predictors';
import { wald, type Estimate } from '../../../model/inference/wald';
import type { Setup } from '../../../model/setup';
import { info } from '../../../report/notice';
import { outlineBlock, type OutlineRow } from '../../../report/report';
import { holm } from '../../../stats/group-tests';
import { levelEquation, levelLabels, measureLabel } from '../../../table/labels';
import { formatP } from '../../../text/format';
import { listed, quotedList } from '../../../text/phrases';
import { conditionsText, effectCells } from '../effect-rows';
import { emptyCellsOf } from '../fitted';
import { inView, type Result } from './result';

interface Pair extends Estimate {
  term: string;
  column: string;
  levels: [string, string];
  outcome?: string;
  where: Condition[];
  /** Adjusted over the pairs of one column. */
  holm: number;
}

const MOST_LEVELS = 25;

function pairsOf(setup: Setup, contrast: Contrast, predictor: Predictor, all: readonly Predictor[]): Pair[] {
  const { name } = predictor;
  const levels = levelsOf(setup, predictor) ?? [];
  const pairs = levels.flatMap((to, at) => levels.slice(0, at).map((from) => ({ to, from })));
  return comparedClasses(setup.outcome).flatMap((outcome) =>
    (strataOf(setup, moderatorsOf(predictor, all), MOST_STRATA) ?? []).flatMap(({ where, point }) => {
      const estimates = pairs.map(({ to, from }) => {
        const { estimate, se, df } = contrast(
          combinedPoint(point, to.point),
          combinedPoint(point, from.point),
          outcome,
        );
        return wald(estimate, se, df);
      });
      const adjusted = holm(estimates.map(({ p }) => p));
      return pairs.map(({ to, from }, at): Pair => ({
        term: `${name}[${to.level}] - ${name}[${from.level}]`,
        column: name,
        levels: [to.level, from.level],
        outcome,
        where,
        ...estimates[at],
        holm: adjusted[at],
      }));
    }),
  );
}

export const pairwiseResult: Result<{ pairwise: Pair[] }> = {
  views: inView('effects'),
  optional: 'pairwise',
  async compute({ context, fit, inference, notify }) {
    if (!inference.covariance) return undefined;
    const { setup } = fit;
    const all = predictorsOf(setup);
    const contrast = contrasts({ fit, inference }, await emptyCellsOf(context, fit));
    const categories = all.filter(({ shape }) => shape === 'levels');
    const large = categories.filter((own) => (levelsOf(setup, own)?.length ?? 0) > MOST_LEVELS);
    if (large.length > 0)
      notify(
        info(
          'not-available',
          t(
            'Pairs of levels are given for up to {0} levels, and so not for {1}.',
            MOST_LEVELS,
            quotedList(large.map(({ name }) => name)),
          ),
        ),
      );
    return {
      pairwise: categories.filter((own) => !large.includes(own)).flatMap((own) => pairsOf(setup, contrast, own, all)),
    };
  },
  present({ pairwise = [], labels, outcome: outcomeName, oddsRatios }) {
    // Two levels make one pair, which the other tables already have.
    const shown = pairwise.filter(({ column }) =>
      oddsRatios.some(({ name, levels }) => name === column && levels.length > 2),
    );
    const headingOf = ({ column, outcome, where }: Pair): string =>
      listed(
        [
          outcome && levelEquation(labels, outcomeName, outcome),
          measureLabel(labels, column),
          where.length > 0 && t('where {0}', conditionsText(labels, where)),
        ].filter(Boolean) as string[],
      );
    const rows = shown.flatMap((pair, at): OutlineRow[] => [
      ...(at === 0 || headingOf(pair) !== headingOf(shown[at - 1]) ? [{ cells: [headingOf(pair)] }] : []),
      {
        cells: [
          t('{0} vs {1}', ...levelLabels(labels, pair.column, pair.levels)),
          ...effectCells({ key: '', label: '', estimate: pair }),
          formatP(pair.holm),
        ],
        isIndented: true,
      },
    ]);
    const note = t(
      "Wald intervals and p-values. Holm's adjustment is over the pairs of each predictor; the intervals are not adjusted.",
    );
    const table = outlineBlock(
      'pairwise',
      t('Every pair of levels'),
      [t('Comparison'), t('OR (95% CI)'), t('p'), t("Holm's p")],
      rows,
      [note],
    );
    return rows.length > 0 ? [{ id: 'pairwise', blocks: [table] }] : [];
  },
  describe: () => [t("Pairs of levels were compared with Holm's adjustment for multiple testing.")],
};
