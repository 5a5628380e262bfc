# Independent answers for surveys, matched sets and random intercepts. make.mjs runs this in a folder with the generated study.
suppressMessages({ library(survey); library(lme4) })
d <- read.csv("designed.csv", stringsAsFactors = TRUE)
# Among tied values, svyranktest's ranks depend on the order of the rows.
d$untied <- d$dose + seq_len(nrow(d)) / 1e7
tight <- glm.control(epsilon = 1e-14, maxit = 200)
rows <- function(m, b = coef(m)) data.frame(estimate = unname(b), se = unname(sqrt(diag(as.matrix(vcov(m))))))
out <- list()

design <- function(ids) svydesign(ids = ids, strata = ~stratum, weights = ~weight, nest = TRUE, data = d)
s <- design(~unit)
m <- svyglm(ill ~ age + town, s, family = quasibinomial, control = tight)
town <- regTermTest(m, ~town)
west <- svyglm(ill ~ age, subset(s, town == "West"), family = quasibinomial, control = tight)
f_test <- function(test) list(statistic = unname(c(test$statistic)), df = unname(test$parameter[1]), denominatorDf = unname(test$parameter[2]), p = unname(c(test$p.value)))
out$survey <- list(
  town = list(df = town$df, denominatorDf = town$ddf, p = c(town$p)),
  west = list(estimate = coef(west)[[2]], p = coef(summary(west))[2, 4]),
  mean = coef(svymean(~dose, s))[[1]], sd = sqrt(c(svyvar(~dose, s))), median = coef(svyquantile(~dose, s, .5))[[1]],
  share = coef(svymean(~town, s))[[1]],
  meanP = svyttest(dose ~ smoker, s)$p.value[[1]], rankP = svyranktest(untied ~ smoker, s)$p.value[[1]],
  raoScott = f_test(svychisq(~ town + grade, s)))
out$lonely <- sapply(c("adjust", "certainty"), simplify = FALSE, function(rule) {
  options(survey.lonely.psu = rule)
  rows(svyglm(ill ~ age, design(~lonely), family = quasibinomial, control = tight))
})

conditional <- function(formula) clogit(update(formula, . ~ . + strata(set)), d, control = coxph.control(eps = 1e-11, toler.chol = 1e-13))
m <- conditional(ill ~ age + town + offset(dose / 5))
out$matched <- list(coefficients = rows(m), logLik = m$loglik[2], nullLogLik = m$loglik[1], aic = AIC(m), bic = BIC(m),
  town = 2 * (m$loglik[2] - conditional(ill ~ age + offset(dose / 5))$loglik[2]))

mixed <- function(formula) glmer(formula, d, binomial, nAGQ = 25, control = glmerControl("bobyqa", tolPwrss = 1e-11, optCtrl = list(rhoend = 1e-9)))
m <- mixed(fell ~ I(age / 10) + town + (1 | ward))
trials <- mixed(cbind(hits, trials - hits) ~ I(age / 10) + (1 | ward))
out$mixed <- list(coefficients = rows(m, fixef(m)), sd = getME(m, "theta")[[1]], logLik = c(logLik(m)), aic = AIC(m),
  variance = 2 * c(logLik(m) - logLik(glm(fell ~ age + town, binomial, d))),
  town = 2 * c(logLik(m) - logLik(mixed(fell ~ I(age / 10) + (1 | ward)))),
  known = unname(fitted(m)[1:3]), new = unname(predict(m, re.form = NA, type = "response")[1]),
  trials = list(coefficients = rows(trials, fixef(trials)), sd = getME(trials, "theta")[[1]]))
# Five completed data sets that need no random draws: every fourth row takes another row's dose and town.
gaps <- which(seq_len(600) %% 4 == 1)
fits <- lapply(1:5, function(k) {
  d[gaps, c("dose", "town")] <- d[((gaps - 1) * 7 + 11 * k) %% 600 + 1, c("dose", "town")]
  glm(ill ~ age + dose + town, binomial, d, control = tight)
})
pooled <- mice::pool(mice::as.mira(fits))
d1 <- mitml::testConstraints(fits, constraints = c("townNorth", "townWest"), method = "D1")$test
out$pooled <- list(rows = with(summary(pooled), data.frame(estimate, se = std.error, df, p = p.value)), missing = pooled$pooled$fmi,
  town = list(chiSquare = 2 * d1[1], denominatorDf = d1[3], p = d1[4]))
cat(jsonlite::toJSON(out, auto_unbox = TRUE, digits = NA))
