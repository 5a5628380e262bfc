import { t } from '@vscode/l10n';
import { predictorColumns } from '../../../language/formula';
import { casesWhere, type Cases } from '../../../model/design/design';
import { asScorecard } from '../../../model/predictor-remedies';
import { asPeople } from '../../../model/resampling/splits';
import { informationValue, learnBins } from '../../../model/scorecard/learn-bins';
import {
  scorecardOf,
  scoreColumn,
  summariseScores,
  type Scorecard,
  type ScoreSummary,
} from '../../../model/scorecard/points';
import type { Setup } from '../../../model/setup';
import { advising, attempt, info, modelRemedy, warning } from '../../../report/notice';
import { binCounts, distributionOf, stabilityIndex } from '../../../scoring/drift';
import { binChoiceOf } from '../../../spec/bins';
import { weighingsIn } from '../../../spec/steps';
import { valuesAt } from '../../../stats/quantiles';
import { findColumn } from '../../../table/table';
import { quotedList } from '../../../text/phrases';
import {
  bandsTable,
  binsChart,
  cardTable,
  describeScale,
  informationTable,
  scoresChart,
  type Binned,
} from '../../points/present-scorecard';
import { fitKey } from '../fitted';
import { apparentName } from '../present-performance';
import { inView, type Result } from './result';

interface Fields {
  informationValues?: { name: string; iv: number; bins: number; isInModel: boolean }[];
  bins?: Binned[];
  scorecard?: Scorecard & { training: ScoreSummary; validation?: ScoreSummary };
}

/** The bins of every candidate, whether or not the formula weighs it. */
function candidateBins({ selection, ...setup }: Setup): (Binned & { isWeighed: boolean })[] {
  const { formula, prepared, design, spec } = selection?.candidates ?? setup;
  return predictorColumns(formula).flatMap((column) => {
    const step = weighingsIn(prepared.steps).find(({ of }) => of === column);
    const bins =
      step?.bins ??
      attempt(() => learnBins(findColumn(prepared.table, column), design, binChoiceOf(spec.scorecard.bins, column)))
        .value;
    return bins ? { column, bins, isWeighed: !!step } : [];
  });
}

const everyPerson = (cases: Cases): Int32Array => asPeople(cases).rows;

function summarised(card: Scorecard, { prepared, design, heldOut }: Setup): NonNullable<Fields['scorecard']> {
  const column = scoreColumn(card, prepared.table);
  const scores = column.values;
  const training = summariseScores(valuesAt(scores, design.rows), design);
  const known = heldOut && casesWhere(heldOut, (at) => !Number.isNaN(scores[heldOut.rows[at]]));
  if (!known) return { ...card, training };
  const tenths = distributionOf(column, everyPerson(design));
  const stability = tenths ? stabilityIndex(tenths, binCounts(column, 0, tenths.cuts, everyPerson(known))) : undefined;
  return {
    ...card,
    training,
    validation: { ...summariseScores(valuesAt(scores, known.rows), known, training.width), stability },
  };
}

export const scorecardResult: Result<Fields> = {
  views: inView('points'),
  async compute({ context, fit, inference, kept, notify }) {
    const { setup } = fit;
    const { spec, prepared, formula } = setup;
    if (weighingsIn(prepared.steps).length === 0) return {};
    const all = await kept('bins', () => Promise.resolve(candidateBins(setup)));
    const used = predictorColumns(formula);
    const fields = {
      informationValues: all.map(({ column, bins }) => ({
        name: column,
        iv: informationValue(bins),
        bins: bins.length,
        isInModel: used.includes(column),
      })),
      bins: all.flatMap(({ isWeighed, ...own }) => (isWeighed ? own : [])),
    };
    const card = scorecardOf(inference.equation, prepared.steps, spec);
    if (!card && used.length > 0)
      notify(
        info(
          'no-points',
          t('A scorecard needs every term to be a weight of evidence alone, with no offset.'),
          modelRemedy(t('Make a scorecard'), asScorecard((setup.whole ?? setup).formula)),
        ),
      );
    if (!card || fit.separation || !fit.converged) return fields;
    const reversed = card.characteristics.filter(({ coefficient }) => coefficient < 0).map(({ column }) => column);
    if (reversed.length > 0)
      notify(
        advising(
          warning(
            'reversed-points',
            t('These have a negative coefficient, so their riskier bins get more points: {0}.', quotedList(reversed)),
          ),
          t('They repeat other predictors or say little. Leave them out.'),
        ),
      );
    return {
      ...fields,
      scorecard: await context.remember('scorecard', [fitKey(context, spec), spec.scorecard], 1, () =>
        Promise.resolve(summarised(card, setup)),
      ),
    };
  },
  present(result) {
    const { labels, informationValues, bins = [], scorecard, spec } = result;
    if (!informationValues) return [];
    const fitted = apparentName(result);
    const held = scorecard?.validation;
    const blocks = scorecard
      ? [
          cardTable(labels, scorecard, spec.scorecard),
          bandsTable('training', fitted, scorecard.training),
          ...(held ? [bandsTable('unseen', t('Validation set'), held)] : []),
          scoresChart(held ? t('Validation set') : fitted, held ?? scorecard.training),
        ]
      : [];
    return [
      { id: 'information', blocks: [informationTable(labels, informationValues)] },
      { id: 'scorecard', blocks },
      // On screen each stands beside the fields that edit it, so each is a section.
      ...bins.map((own) => ({ id: `bins:${own.column}`, blocks: [binsChart(labels, own)] })),
    ];
  },
  describe: ({ spec, scorecard }) =>
    scorecard ? [t('Coefficients were scaled to whole points.'), describeScale(spec.scorecard)] : [],
};
