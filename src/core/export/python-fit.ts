import { t } from '@vscode/l10n';
import { settingsOf } from '../settings/nesting';
import type { SavedModel } from '../spec/saved-model';
import { pythonList, pythonText } from './python-spelling';
import type { Refit } from './refit';
import { lines, listOf } from './shared-text';

/** The lines that leave `fit` and `table`, and the body of `score`, which has the predictors in `data`. */
interface PythonFit {
  fit: string;
  score: string;
}

const estimates = (se = 'fit.bse'): string => `table = pd.DataFrame({"estimate": fit.params, "se": ${se}})`;

const writtenOut = ({ roles: { weights } }: Refit): string | undefined =>
  weights && `data = data.loc[data.index.repeat(data["${weights}"].astype(int))].reset_index(drop=True)`;

function binaryFit({ outcome, options, threshold }: SavedModel, refit: Refit, terms: string): PythonFit {
  const { se } = settingsOf(options);
  const { outcome: successes, trials, weights, offset, cluster } = refit.roles;
  const response = trials ? `${successes} + I(${trials} - ${successes})` : successes;
  const offsets = offset && `offset=data["${offset}"]`;
  const model = listOf(
    pythonText(`${response} ~ ${terms}`),
    'data',
    'family=sm.families.Binomial()',
    offsets,
    weights && se === 'model' && `freq_weights=data["${weights}"]`,
  );
  const [covariance, correction] = {
    model: [],
    hc0: ['cov_type="HC0"'],
    hc1: ['cov_type="HC0"', 'len(data) / (len(data) - len(fit.params))'],
    cluster: [
      'cov_type="cluster", cov_kwds={"groups": groups, "use_correction": False}',
      '(groups.max() + 1) / groups.max()',
    ],
  }[se];
  const [no, yes] = outcome.classes.map(pythonText);
  return {
    fit: lines(
      se !== 'model' && writtenOut(refit),
      se === 'cluster' && `groups = pd.factorize(data["${cluster}"])[0]`,
      `model = smf.glm(${model})`,
      `fit = model.fit(${listOf('tol=1e-10, tol_criterion="params"', covariance)})`,
      estimates(correction && `fit.bse * (${correction}) ** 0.5`),
    ),
    score: `    probability = fit.predict(${listOf('data', offsets)})
    return rows.assign(probability=probability, predicted=(probability > ${threshold}).map({False: ${no}, True: ${yes}}))`,
  };
}

export function pythonFit(model: SavedModel, refit: Refit): PythonFit {
  const { family, classes } = model.outcome;
  const { outcome } = refit.roles;
  const terms = refit.terms.join(' + ') || '1';
  if (family === 'binary') return binaryFit(model, refit, terms);
  const score = (
    design: string,
  ): string => `    shares = fit.predict(${design}).set_axis(${pythonList(classes)}, axis=1)
    return rows.join(shares.add_prefix("probability_")).assign(probability=shares.max(axis=1), predicted=shares.idxmax(axis=1))`;
  if (family === 'multinomial') {
    return {
      fit: lines(
        writtenOut(refit),
        `fit = smf.mnlogit(${pythonText(`${outcome}.cat.codes ~ ${terms}`)}, data).fit(tol=1e-12, maxiter=200, disp=False)`,
        `table = pd.DataFrame({"estimate": fit.params.to_numpy().ravel("F"), "se": fit.bse.to_numpy().ravel("F")})`,
        `table.index = [f"{outcome}: {term}" for outcome in ${pythonList(classes.slice(1))} for term in fit.params.index]`,
      ),
      score: score('data'),
    };
  }
  return {
    fit: lines(
      writtenOut(refit),
      `terms = ${pythonText(terms)}`,
      `design = patsy.dmatrix(terms, data, return_type="dataframe").iloc[:, 1:]`,
      `centre, spread = design.mean(), design.std()  # ${t('Its derivatives are numerical, and need columns of similar size.')}`,
      `model = OrderedModel(data["${outcome}"].cat.codes, (design - centre) / spread, distr="logit")`,
      `fit = model.fit(model.fit(method="bfgs", maxiter=2000, disp=False).params, method="newton", disp=False)`,
      `${estimates()}.loc[design.columns].div(spread, axis=0)`,
    ),
    score: score('(patsy.dmatrix(terms, data, return_type="dataframe").iloc[:, 1:] - centre) / spread'),
  };
}
