import { t } from '@vscode/l10n';
import { writeExpression } from '../../language/expression';
import { writeName } from '../../language/tokens';
import { chebyshevPoints, sharesAt } from '../../math/chebyshev';
import { pickInto, plus, scaled, type Vector } from '../../math/vectors';
import { sharedFloats, type Job } from '../../parallel/job';
import type { Derivations } from '../../prepare/derivations';
import type { Alias } from '../../spec/saved-model';
import { MISSING_CODE } from '../../table/table';
import { brokenAliases } from '../aliases';
import { buildDesign } from '../design/build-design';
import { caseCount } from '../design/design';
import { linearPredictors } from '../design/linear-predictors';
import { ParameterMap } from '../design/parameters';
import { reportedClasses } from '../outcome';
import type { Setup } from '../setup';
import { dependentsOf, derivativeIn, designAtLevel, focusesOf, modelDerivations, type Focus } from './focus';
import { estimateOf, type Estimated } from './infer';
import { combined, probabilitySums, type Total, type Variant } from './probability-sums';
import type { Estimate } from './wald';

export interface MarginalEffect extends Estimate {
  term: string;
  outcome?: string;
}

/** How many levels share a pass. More would keep a cancellation waiting. */
const LEVELS_A_PASS = 32;

/** Sums of probabilities, and of their derivatives, under changes to one focus at a time. */
class Margins {
  private readonly map: ParameterMap;
  private readonly classes: number[];
  private interceptSlopes?: Total[][];

  constructor(
    private readonly job: Job,
    private readonly setup: Setup,
    private readonly derivations: Derivations,
    private readonly estimates: Vector,
  ) {
    this.map = new ParameterMap(setup.design);
    this.classes = reportedClasses(setup.outcome);
  }

  private sums(variants: Variant[], design = this.setup.design, eta?: Vector[]): Promise<Total[][]> {
    return probabilitySums(this.job, { design, parameters: this.estimates, classes: this.classes, variants, eta });
  }

  /** The design's columns for a focus that enters the model once, and as it is. Changing it only shifts the intercepts. */
  plainColumns(focus: Focus): number[] | undefined {
    const { coding, columns } = this.setup;
    const {
      variables: [index, ...others],
      offset,
    } = dependentsOf(this.setup, this.derivations, focus);
    const [term, ...moreTerms] = coding.terms.flatMap(({ factors }, at) =>
      factors.some(({ variable }) => variable === index) ? [at] : [],
    );
    if (offset || others.length + moreTerms.length > 0 || coding.terms[term].factors.length > 1) return undefined;
    const variable = coding.variables[index];
    const written =
      variable.kind === 'category' ? [writeName(variable.label)] : variable.parts.map(({ expression }) => expression);
    return written.join() === writeExpression(focus.part)
      ? columns.flatMap((column, at) => (column.term === term ? [at] : []))
      : undefined;
  }

  private async inPasses(variants: readonly Variant[]): Promise<Total[][]> {
    const totals: Total[][] = [];
    for (let from = 0; from < variants.length; from += LEVELS_A_PASS)
      totals.push(...(await this.sums(variants.slice(from, from + LEVELS_A_PASS))));
    return totals;
  }

  /**
   * The sums at the reference, and then with each slot on. Where a level has one coefficient they are a smooth function
   * of it, so many levels are read off its values at a few points, to twelve digits.
   */
  private async atPlainLevels(slots: number[]): Promise<Total[][]> {
    const { indices } = this.map;
    const places = slots.map((slot) => indices[0][slot]);
    const shifts = [0, ...places.map((at) => this.estimates[at])];
    const least = Math.min(...shifts);
    const most = Math.max(...shifts);
    // The sigmoid has poles at ±πi, which set how fast the polynomial closes in. The sums span up to exp(most - least).
    const count = 2 + Math.ceil((28 + most - least) / Math.asinh((2 * Math.PI) / (most - least)));
    const hasOneCoefficient = indices.every((own) => own[slots[0]] === places[0]);
    if (!(hasOneCoefficient && most > least && count < shifts.length))
      return this.inPasses(shifts.map((_, at) => ({ setting: { slots, on: slots[at - 1] } })));
    const points = chebyshevPoints(least, most, count);
    const atPoints = await this.inPasses(points.map((shift) => ({ setting: { slots, on: slots[0], shift } })));
    return shifts.map((shift, level) =>
      sharesAt(points, shift)
        .reduce((totals, share, at) => combined(totals, atPoints[at], share), combined(atPoints[0], atPoints[0], -1))
        .map(({ value, gradient }) => {
          // The points were taken with the first slot on, so that is where the slope in the level's coefficient stands.
          const own = gradient.with(places[0], 0);
          return { value, gradient: level === 0 ? own : own.with(places[level - 1], gradient[places[0]]) };
        }),
    );
  }

  /** The sums at each level. They are NaN at a level that would put some case into an empty cell. */
  async atLevels(focus: Focus, levels: readonly string[], cells: readonly Alias[]): Promise<Total[][]> {
    const totals: Total[][] = [];
    const slots = this.plainColumns(focus)?.map((column) => this.setup.design.slots[column]);
    if (slots) return this.atPlainLevels(slots);
    for (const level of levels) {
      const design = designAtLevel(this.setup, this.derivations, focus, level);
      const isEstimable =
        design.sparse.every(({ codes }) => design.rows.every((row) => codes[row] !== MISSING_CODE)) &&
        (await brokenAliases(this.job, design, cells)).every((term) => term === -1);
      totals.push(
        isEstimable
          ? (await this.sums([{}], design))[0]
          : this.classes.map(() => ({ value: NaN, gradient: this.estimates.map(() => NaN) })),
      );
    }
    return totals;
  }

  /** The summed derivative in a plain column. One pass serves every such column. */
  private async plainSlope(slot: number): Promise<Total[]> {
    const {
      estimates,
      map: { indices, signs, size },
    } = this;
    const byIntercept = (this.interceptSlopes ??= await this.sums(
      indices.map((_, m) => ({ rates: indices.map((_, other) => Number(other === m)) })),
    ));
    return this.classes.map((_, c) => {
      const total = { value: 0, gradient: new Float64Array(size) as Vector };
      byIntercept.forEach((own, m) => {
        const at = indices[m][slot];
        total.value += signs[m][slot] * estimates[at] * own[c].value;
        total.gradient = plus(total.gradient, own[c].gradient, signs[m][slot] * estimates[at]);
        total.gradient[at] += signs[m][slot] * own[c].value;
      });
      return total;
    });
  }

  /**
   * The summed derivative of the probability P in a focus x. With η = Xβ it is P'(η) dη/dx, and its gradient in β is
   * P''(η) (dη/dx) X + P'(η) dX/dx. By the product rule, dX/dx has a part for each variable that moves with x.
   */
  async slope(focus: Focus): Promise<Total[]> {
    const { job, setup, estimates, map } = this;
    const { coding, columns, values, design } = setup;
    const plain = this.plainColumns(focus);
    if (plain) return this.plainSlope(design.slots[plain[0]]);

    const slopeOf = derivativeIn(setup, this.derivations, focus);
    const eta = await linearPredictors(job, design, estimates);
    const ofOffset = coding.offset === null ? undefined : slopeOf(coding.offset);
    const rates = eta.map(() => sharedFloats(design.rows.length));
    if (ofOffset) pickInto(design.rows, ofOffset, rates[0]);
    let direct: Total[] = this.classes.map(() => ({ value: 0, gradient: new Float64Array(map.size) }));
    for (const index of dependentsOf(setup, this.derivations, focus).variables) {
      const variable = coding.variables[index];
      if (variable.kind === 'category') continue;
      const slopes = variable.parts.map(
        ({ expression }) => slopeOf(expression) ?? sharedFloats(setup.prepared.table.rowCount),
      );
      const moved = buildDesign(coding, values.with(index, slopes), design);
      const inItsTerms = (vector: Vector): Vector =>
        vector.map((value, j) =>
          coding.terms[columns[map.list[j].column].term]?.factors.some((factor) => factor.variable === index)
            ? value
            : 0,
        );
      (await linearPredictors(job, moved, inItsTerms(estimates))).forEach((own, m) =>
        rates[m].set(plus(rates[m], own)),
      );
      const [totals] = await this.sums([{}], moved, eta);
      direct = combined(
        direct,
        totals.map(({ gradient }) => ({ value: 0, gradient: inItsTerms(gradient) })),
      );
    }
    const [totals] = await this.sums([{ rates }]);
    return combined(totals, direct);
  }
}

/** The model's mean probabilities under a change, as they stand for each class, with their gradients. */
type Change = { term: string } & ({ slope: Total[] } | { to: Total[]; from: Total[] });

async function changesOf(
  job: Job,
  { fit, inference }: Estimated,
  cells: readonly Alias[],
  withSlopes: boolean,
): Promise<Change[]> {
  const { setup } = fit;
  const cases = caseCount(fit.design);
  const mean = (totals: Total[]): Total[] =>
    totals.map(({ value, gradient }) => ({ value: value / cases, gradient: scaled(gradient, 1 / cases) }));
  const derivations = modelDerivations(setup);
  const margins = new Margins(job, setup, derivations, inference.equation.estimates);
  const { list } = new ParameterMap(fit.design);
  const isAliased = (column: number): boolean =>
    fit.aliased[list.findIndex((parameter) => parameter.column === column)] === 1;
  const changes: Change[] = [];
  const focuses = focusesOf(setup, derivations).filter(({ levels }) => levels ?? withSlopes);
  for (const [at, focus] of focuses.entries()) {
    await job.pause({ stage: t('Averaging marginal effects'), fraction: at / focuses.length });
    const { name, levels } = focus;
    const plain = margins.plainColumns(focus);
    if (plain?.every(isAliased)) continue;
    if (!levels) {
      changes.push({ term: name, slope: mean(await margins.slope(focus)) });
      continue;
    }
    const [from, ...others] = (await margins.atLevels(focus, levels, cells)).map(mean);
    others.forEach((to, k) => {
      if (!plain || !isAliased(plain[k]))
        changes.push({ term: focus.isZeroOne ? name : `${name}[${levels[k + 1]}]`, to, from });
    });
  }
  return changes;
}

/**
 * Average marginal effects with delta-method errors. For a number, the mean derivative of the probability through
 * every term and derived column. For a level, a 0/1 column or a condition, the mean change from the reference.
 */
export async function marginalEffects(job: Job, model: Estimated, cells: readonly Alias[]): Promise<MarginalEffect[]> {
  const { outcome } = model.fit.setup;
  const classes = reportedClasses(outcome);
  return (await changesOf(job, model, cells, true)).flatMap((change) =>
    ('slope' in change ? change.slope : combined(change.to, change.from, -1)).map(({ value, gradient }, c) => ({
      term: change.term,
      ...(classes.length > 1 && { outcome: outcome.classes[classes[c]] }),
      ...estimateOf(model.inference, value, gradient),
    })),
  );
}

export interface RiskRatio extends MarginalEffect {
  /** The mean probability with everybody at the level, and at the reference. */
  risk: number;
  referenceRisk: number;
  difference: Estimate;
}

/** Log risk ratios by standardisation to the rows in use (Greenland 2004), for each level and each 0/1 column. */
export async function riskRatios(job: Job, model: Estimated, cells: readonly Alias[]): Promise<RiskRatio[]> {
  return (await changesOf(job, model, cells, false)).flatMap((change) => {
    if ('slope' in change) return [];
    const [to] = change.to;
    const [from] = change.from;
    const gradient = plus(scaled(to.gradient, 1 / to.value), from.gradient, -1 / from.value);
    return {
      term: change.term,
      ...estimateOf(model.inference, Math.log(to.value / from.value), gradient),
      risk: to.value,
      referenceRisk: from.value,
      difference: estimateOf(model.inference, to.value - from.value, plus(to.gradient, from.gradient, -1)),
    };
  });
}
