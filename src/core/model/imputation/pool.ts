import { t } from '@vscode/l10n';
import { congruent, freeCount, plus, scaled, sum, type Vector } from '../../math/vectors';
import { refuse } from '../../report/notice';
import { quotedList } from '../../text/phrases';
import { caseCount } from '../design/design';
import { ParameterMap } from '../design/parameters';
import type { Fit } from '../fit';
import { fullName, parameterNames } from '../parameter-names';
import { completions, type Setup } from '../setup';
import type { Covariance } from '../study-design/study-design';

// Rubin's rules (1987): the mean of the imputations' estimates, with the variance within them plus (1 + 1/m) times that between.

export interface Pooling {
  count: number;
  /** (1 + 1/m) times the covariance between the imputations: the part of the whole that is owed to the missing values. */
  between: Vector;
  /** The degrees of freedom that complete data would have. */
  completeDf: number;
}

const meanOf = (vectors: readonly Vector[]): Vector =>
  scaled(
    vectors.reduce((a, b) => plus(a, b)),
    1 / vectors.length,
  );

/** From one fit's scale to another's. Each scales its columns by its own data. */
function rescaler(from: Fit, to: Fit): (parameters: Vector) => Vector {
  const source = new ParameterMap(from.design);
  const target = new ParameterMap(to.design);
  return (parameters) => target.fromOriginal(source.toOriginal(parameters));
}

function troubleOf(own: Fit, first: Fit): string | undefined {
  const { separation, converged, aliased, setup, design } = own;
  const names = parameterNames(setup.outcome, setup.columns)
    .filter((_, j) => separation?.infinite[j])
    .map(fullName);
  if (separation)
    return t(
      'The outcome is separated by {0}, so there is no finite estimate, and no standard errors or p-values.',
      quotedList(names),
    );
  if (!converged) return t('The fit did not converge.');
  const isAlike = aliased.join() === first.aliased.join() && new ParameterMap(design).orthogonalisations.length === 0;
  return isAlike ? undefined : t('Some columns are, or very nearly are, combinations of others.');
}

/** One imputation with no finite estimate leaves nothing to pool. A final fit is then refused, and any other has no errors. */
export async function fitOrPool(setup: Setup, fitTo: (setup: Setup) => Promise<Fit>, isFinal: boolean): Promise<Fit> {
  if (!setup.imputed) return fitTo(setup);
  const imputations: Fit[] = [];
  for (const completed of completions(setup)) {
    const own = await fitTo(completed);
    const trouble = troubleOf(own, imputations[0] ?? own);
    if (trouble && isFinal)
      refuse('not-pooled', t('Imputation {0} cannot be pooled. {1}', imputations.length + 1, trouble));
    if (trouble) return { ...own, setup, converged: false, separation: undefined, inverseInformation: undefined };
    imputations.push(own);
  }
  const [first] = imputations;
  return {
    ...first,
    setup,
    imputations,
    logLik: sum(imputations.map(({ logLik }) => logLik)) / imputations.length,
    parameters: meanOf(imputations.map((own) => rescaler(own, first)(own.parameters))),
  };
}

/** `covarianceOf` gives that of one completed data set, by the study's design. */
export async function pooledCovariance(
  pooled: Fit,
  fits: readonly Fit[],
  covarianceOf: (fit: Fit) => Promise<Covariance>,
): Promise<Covariance> {
  const size = pooled.parameters.length;
  const count = fits.length;
  const each: Covariance[] = [];
  for (const own of fits) each.push(await covarianceOf(own));
  const within = meanOf(each.map(({ matrix }, at) => congruent(matrix, size, rescaler(fits[at], pooled))));
  const gaps = fits.map((own) => plus(rescaler(own, pooled)(own.parameters), pooled.parameters, -1));
  const between = scaled(
    meanOf(gaps.map((gap) => within.map((_, at) => gap[Math.floor(at / size)] * gap[at % size]))),
    (count + 1) / (count - 1),
  );
  const [{ residualDf, clusters }] = each;
  const completeDf = residualDf ?? (clusters ? clusters - 1 : caseCount(pooled.design) - freeCount(pooled.aliased));
  return { ...each[0], matrix: plus(within, between), pooling: { count, between, completeDf } };
}
