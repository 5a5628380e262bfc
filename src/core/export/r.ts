import { t } from '@vscode/l10n';
import { USUAL_MISSING } from '../csv/missing';
import type { SavedInput, SavedModel } from '../spec/saved-model';
import { refuseExport, type Spelling } from './program';
import { introduction, planRefit, rowCountWarning } from './refit';
import {
  applied,
  bracketNegative,
  comment,
  COMMON_OPERATIONS,
  hashComments,
  infix,
  missingCodes,
  numberClutter,
} from './shared-text';

/** All ASCII, so that the script means the same in any locale. */
const text = (value: string): string =>
  `"${value.replace(/["\\]/g, '\\$&').replace(/[^ -~]/gu, (character) => `\\U{${(character.codePointAt(0) || 32).toString(16)}}`)}"`;
const vector = (values: readonly string[]): string => `c(${values.map(text).join(', ')})`;

const ENCODINGS = new Map(Object.entries({ gbk: 'GB18030', shift_jis: 'CP932', 'euc-kr': 'CP949' }));

function rSpelling(model: SavedModel): Spelling {
  const cells = (input: SavedInput): string => {
    const { usual, exact } = missingCodes(model, input);
    return `cells(${input.position + 1}, ${vector(exact)}${usual.length < USUAL_MISSING.length ? `, ${vector(usual)}` : ''})`;
  };
  const datePart =
    (format: string) =>
    (days: string): string =>
      `as.numeric(format(as.Date(${days}, origin = "1970-01-01"), "${format}"))`;
  return {
    number: (value) => bracketNegative(value),
    text,
    variable: (name) => name,
    readNumber: (input) =>
      `read_number(${cells(input)}, ${text(numberClutter(input))}, c(${missingCodes(model, input).numbers.join(', ')}))`,
    readText: (input) =>
      input.spellings.length === 0
        ? cells(input)
        : `respell(${cells(input)}, ${vector(input.spellings.map(({ cell }) => cell))}, ${vector(input.spellings.map(({ level }) => level))})`,
    readDate: (input, format) => `as.numeric(as.Date(${cells(input)}, format = ${text(format)}))`,
    operations: {
      ...COMMON_OPERATIONS,
      '^': infix('^'),
      and: infix('&'),
      or: infix('|'),
      not: (x) => `(!${x})`,
      in: (x, ...values) => `among(${x}, c(${values.join(', ')}))`,
      log: applied('log'),
      log2: applied('log2'),
      log10: applied('log10'),
      exp: applied('exp'),
      sqrt: applied('sqrt'),
      abs: applied('abs'),
      floor: applied('floor'),
      ceiling: applied('ceiling'),
      min: applied('pmin'),
      max: applied('pmax'),
      round: (x) => `floor(${x} + 0.5)`,
      if: applied('ifelse'),
      'choose-text': applied('ifelse'),
      missing: applied('is.na'),
      year: datePart('%Y'),
      month: datePart('%m'),
      'as-number': applied('as.numeric'),
      finite: applied('finite'),
      'as-truth': (x) => `(${x} != 0)`,
      'as-text': (x) => `ifelse(is.na(${x}), NA, sprintf("%.15g", ${x}))`,
    },
  };
}

const HELPERS = `cells <- function(position, own_codes, usual_codes = ${vector(USUAL_MISSING)}) {
  column <- trimws(raw[[position]], whitespace = "[\\\\h\\\\v]")
  replace(column, tolower(column) %in% usual_codes | column %in% own_codes, NA)
}
finite <- function(x) replace(x, !is.finite(x), NA)
read_number <- function(column, clutter, missing) {
  plain <- chartr(",", ".", gsub(${text('[−–(]')}, "-", gsub(clutter, "", column, perl = TRUE), perl = TRUE))
  values <- finite(suppressWarnings(as.numeric(plain)))
  replace(values, values %in% missing, NA)
}
respell <- function(column, from, to) ifelse(column %in% from, to[match(column, from)], column)
among <- function(column, values) ifelse(is.na(column), NA, column %in% values)`;

function fitLines({ outcome: { family, classes }, options }: SavedModel): string {
  const { method, lambda, alpha, standardize, se, trials, offset } = options;
  if (family !== 'binary' && se !== 'model')
    refuseExport(t('this script has robust and cluster errors only for a binary outcome.'));
  if (family === 'multinomial') {
    return `centre <- c(0, colMeans(X)[-1]); spread <- c(1, apply(X, 2, sd)[-1])
Z <- scale(X, centre, spread)  # ${t('Its optimiser needs columns of similar size.')}
fit <- nnet::multinom(factor(rows$y) ~ Z - 1, Hess = TRUE, trace = FALSE, reltol = 1e-16, abstol = 0, maxit = 10000, MaxNWts = 1e6)
back <- diag(1 / spread, ncol(X)); back[1, -1] <- -(centre / spread)[-1]; back <- diag(${classes.length - 1}) %x% back
table <- data.frame(term = paste0(rep(${vector(classes.slice(1))}, each = ncol(X)), ": ", colnames(X)),
                    estimate = drop(back %*% c(t(coef(fit)))), se = sqrt(diag(back %*% vcov(fit) %*% t(back))))`;
  }
  if (family === 'ordinal') {
    return `fit <- ordinal::clm(ordered(rows$y) ~ X[, -1], control = ordinal::clm.control(gradTol = 1e-10, relTol = 1e-12))
table <- data.frame(term = c(${vector(classes.slice(1).map((name, k) => `${classes[k]}|${name}`))}, colnames(X)[-1]), estimate = coef(fit), se = sqrt(diag(vcov(fit))))`;
  }
  const withOffset = offset === null ? '' : ', offset = rows$offset';
  if (lambda) {
    return `response <- cbind(${trials === null ? '1' : 'rows$trials'} - rows$y, rows$y)
fit <- glmnet::glmnet(cbind(X[, -1], 0), response, "binomial", alpha = ${alpha}, lambda = ${lambda}, standardize = ${standardize === false ? 'FALSE' : 'TRUE'}${withOffset}, thresh = 1e-24, maxit = 1e7)
table <- data.frame(term = colnames(X), estimate = as.numeric(coef(fit))[seq_len(ncol(X))])`;
  }
  if (method === 'firth') {
    if (trials !== null || offset !== null)
      refuseExport(t("this script has Firth's correction only without trials and offsets."));
    return `fit <- logistf::logistf(y ~ ., data.frame(y = rows$y, unname(X[, -1])), pl = FALSE, control = logistf::logistf.control(maxit = 5000, maxhs = 0, lconv = 1e-11, gconv = 1e-9, xconv = 1e-11))
p <- plogis(drop(X %*% coef(fit)))
table <- data.frame(term = colnames(X), estimate = coef(fit), se = sqrt(diag(solve(crossprod(X * sqrt(p * (1 - p)))))))`;
  }
  const covariance = {
    model: 'vcov(fit)',
    hc0: 'sandwich::vcovHC(fit, "HC0")',
    hc1: 'sandwich::vcovHC(fit, "HC1")',
    cluster: 'sandwich::vcovCL(fit, cluster = rows$cluster, type = "HC0")',
  }[se];
  return `fit <- glm(${trials === null ? 'rows$y' : 'cbind(rows$y, rows$trials - rows$y)'} ~ X - 1, binomial${withOffset}, control = glm.control(epsilon = 1e-12, maxit = 200))
fit <- update(fit, start = coef(fit))  # ${t('Standard errors at the final estimate.')}
table <- data.frame(term = colnames(X), estimate = coef(fit), se = sqrt(diag(${covariance})))`;
}

export function exportR(model: SavedModel): string {
  const { options, reading } = model;
  const { program, design, conditions, outcome, roles } = planRefit(model, rSpelling(model));
  return `${hashComments(introduction(model))}
path <- c(commandArgs(TRUE), ${text(model.data)})[1]
content <- iconv(list(readBin(path, "raw", file.size(path))), ${text(ENCODINGS.get(reading.encoding) ?? reading.encoding.toUpperCase())}, "UTF-8")
lines <- strsplit(gsub("\\r\\n?", "\\n", sub("^\\ufeff", "", content)), "\\n", fixed = TRUE)[[1]]
raw <- scan(text = lines[${reading.dataLine}:(length(lines) - ${reading.footerLines})], what = rep(list(""), ${reading.columnCount}), sep = ${text(reading.delimiter ?? ',')}, quote = "\\"",
            na.strings = character(), fill = TRUE, flush = TRUE, multi.line = FALSE, quiet = TRUE)

${HELPERS}

${program.assignments.map(({ name, code, column }) => `${name} <- ${code}  # ${comment(column)}`).join('\n')}

X <- cbind(
${design.map(({ code }, column) => `  ${column === 0 ? 'rep(1, length(raw[[1]]))' : code}`).join(',\n')}
)
colnames(X) <- ${vector(design.map(({ name }) => name))}
rows <- data.frame(${[['y', outcome], ...roles].map(([role, code]) => `${role} = ${code}`).join(', ')})
used <- which(${['complete.cases(X)', ...conditions].join(' &\n  ')})
if (length(used) != ${model.training.rows}) warning(${text(rowCountWarning(model))})
${options.weights === null ? '' : 'used <- rep(used, rows$weights[used])\n'}X <- X[used, , drop = FALSE]
rows <- rows[used, , drop = FALSE]

${fitLines(model)}
write.csv(table, row.names = FALSE)
`;
}
