import { t } from '@vscode/l10n';
import { settingsOf } from '../settings/nesting';
import type { SavedModel } from '../spec/saved-model';
import { rText, rVector } from './r-spelling';
import type { Refit } from './refit';
import { joined, lines, listOf } from './shared-text';
import { refuseExport } from './spelling';

/** The lines that leave `fit` and `table`, and the probabilities for the predictors in `data`: one column for each class if there are more than two. */
interface RFit {
  fit: string;
  probability: string;
}

const estimates = (covariance: string): string =>
  `table <- data.frame(term = names(coef(fit)), estimate = coef(fit), se = sqrt(diag(${covariance})))`;

/** For the libraries that take a matrix. A row with a gap keeps its place. */
const designLines = (terms: string): string =>
  `terms <- ~ ${terms}\ndesign <- function(data) model.matrix(terms, model.frame(terms, data, na.action = na.pass))\nX <- design(data)`;

function manyClasses({ outcome: { family, classes } }: SavedModel, { roles }: Refit, terms: string): RFit {
  const weights = roles.weights && `weights = ${roles.weights}`;
  if (family === 'ordinal') {
    const control = 'control = ordinal::clm.control(gradTol = 1e-10, relTol = 1e-12)';
    return {
      fit: `fit <- ordinal::clm(${listOf(`${roles.outcome} ~ ${terms}`, 'data = data', weights, control)})\n${estimates('vcov(fit)')}`,
      probability: 'predict(fit, data, type = "prob")$fit',
    };
  }
  const search = 'Hess = TRUE, trace = FALSE, reltol = 1e-16, abstol = 0, maxit = 10000, MaxNWts = 1e6';
  return {
    fit: `${designLines(terms)}
centre <- c(0, colMeans(X)[-1])
spread <- c(1, apply(X, 2, sd)[-1])
Z <- scale(X, centre, spread)  # ${t('Its optimiser needs columns of similar size.')}
fit <- nnet::multinom(${listOf(`data$${roles.outcome} ~ Z - 1`, roles.weights && `weights = data$${roles.weights}`, search)})
back <- diag(1 / spread, ncol(X))
back[1, -1] <- -(centre / spread)[-1]
back <- diag(${classes.length - 1}) %x% back
table <- data.frame(term = paste0(rep(${rVector(classes.slice(1))}, each = ncol(X)), ": ", colnames(X)),
                    estimate = drop(back %*% c(t(coef(fit)))), se = sqrt(diag(back %*% vcov(fit) %*% t(back))))`,
    probability: 'proportions(exp(cbind(0, design(data) %*% matrix(table$estimate, ncol(X)))), 1)',
  };
}

function penalised({ options }: SavedModel, { roles }: Refit, terms: string): RFit {
  const { alpha, lambda, standardize } = settingsOf(options);
  const { outcome, trials, weights, offset } = roles;
  const counts = joined(
    ' * ',
    `cbind(${trials ? `data$${trials}` : 1} - data$${outcome}, data$${outcome})`,
    weights && `data$${weights}`,
  );
  const penalty = listOf(
    `alpha = ${alpha}, lambda = ${lambda}`,
    standardize === false && 'standardize = FALSE',
    offset && `offset = data$${offset}`,
  );
  return {
    fit: `${designLines(terms)}
fit <- glmnet::glmnet(cbind(X[, -1], 0), ${counts}, "binomial", ${penalty}, thresh = 1e-24, maxit = 1e7)
table <- data.frame(term = colnames(X), estimate = as.numeric(coef(fit))[seq_len(ncol(X))])`,
    probability: `plogis(${joined(' + ', 'drop(design(data) %*% table$estimate)', offset && `data$${offset}`)})`,
  };
}

function firth({ roles: { outcome, trials, weights, offset } }: Refit, terms: string): RFit {
  if (trials || offset) refuseExport(t("this script has Firth's correction only without trials and offsets."));
  return {
    fit: lines(
      writtenOut(weights),
      designLines(terms),
      'control <- logistf::logistf.control(maxit = 5000, maxhs = 0, lconv = 1e-11, gconv = 1e-9, xconv = 1e-11)',
      `fit <- logistf::logistf(${outcome} ~ ${terms}, data, pl = FALSE, control = control)`,
      `p <- plogis(drop(X %*% coef(fit)))  # ${t("The standard errors are from the information at the estimate, unlike logistf's own.")}`,
      estimates('solve(crossprod(X * sqrt(p * (1 - p))))'),
    ),
    probability: 'plogis(drop(design(data) %*% coef(fit)))',
  };
}

const writtenOut = (weights?: string): string | undefined =>
  weights && `data <- data[rep(seq_len(nrow(data)), data$${weights}), ]`;

export function rFit(model: SavedModel, refit: Refit): RFit {
  const { method, lambda, se } = settingsOf(model.options);
  const terms = refit.terms.join(' + ') || '1';
  if (model.outcome.family !== 'binary') return manyClasses(model, refit, terms);
  if (lambda) return penalised(model, refit, terms);
  if (method === 'firth') return firth(refit, terms);
  const { outcome, trials, weights, offset, cluster } = refit.roles;
  const formula = `${trials ? `cbind(${outcome}, ${trials} - ${outcome})` : outcome} ~ ${joined(' + ', terms, offset && `offset(${offset})`)}`;
  const covariance = {
    model: 'vcov(fit)',
    hc0: 'sandwich::vcovHC(fit, "HC0")',
    hc1: 'sandwich::vcovHC(fit, "HC1")',
    cluster: `sandwich::vcovCL(fit, cluster = data$${cluster}, type = "HC0")`,
  }[se];
  return {
    fit: lines(
      se !== 'model' && writtenOut(weights),
      `fit <- glm(${listOf(formula, 'binomial', 'data', weights && se === 'model' && `weights = ${weights}`, 'epsilon = 1e-12, maxit = 200')})`,
      `fit <- update(fit, start = coef(fit))  # ${t('Standard errors at the final estimate.')}`,
      estimates(covariance),
    ),
    probability: 'predict(fit, data, type = "response")',
  };
}

export function rScore({ outcome: { family, classes }, threshold }: SavedModel, { probability }: RFit): string {
  const results =
    family === 'binary'
      ? `  rows$probability <- ${probability}
  rows$predicted <- ifelse(rows$probability > ${threshold}, ${rText(classes[1])}, ${rText(classes[0])})`
      : `  shares <- ${probability}
  classes <- ${rVector(classes)}
  rows[paste0("probability_", classes)] <- as.data.frame(shares)
  rows$probability <- apply(shares, 1, max)
  rows$predicted <- classes[max.col(shares, "first")]`;
  return `score <- function(rows) {\n  data <- predictors(rows)\n${results}\n  rows\n}`;
}
