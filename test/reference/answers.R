# Independent answers on the generated study. make.mjs runs this in a folder with the data.
d <- read.csv("study.csv", stringsAsFactors = TRUE)
tight <- glm.control(epsilon = 1e-14, maxit = 200)
fit <- function(formula, data = d) {
  first <- do.call(glm, list(formula, binomial, data, control = tight))
  do.call(glm, list(formula, binomial, data, start = coef(first), control = tight))
}
table <- function(m, V = vcov(m)) list(estimate = unname(coef(m)), se = unname(sqrt(diag(V))))
ll <- function(m) c(logLik(m))
n <- nrow(d)
base <- fit(ill ~ age + log(dose) + town + smoker)
null <- fit(ill ~ 1)
p <- fitted(base)
out <- list()

out$base <- c(table(base), list(logLik = ll(base), aic = AIC(base), bic = BIC(base),
  profileP = unname(sapply(seq_along(coef(base)), function(j) pchisq(glm.fit(model.matrix(base)[, -j], d$ill, family = binomial(), control = tight)$deviance - deviance(base), 1, lower.tail = FALSE)))))
cox <- 1 - exp(2 * (ll(null) - ll(base)) / n)
out$rSquared <- list(coxSnell = cox, nagelkerke = cox / (1 - exp(2 * ll(null) / n)), tjur = mean(p[d$ill == 1]) - mean(p[d$ill == 0]))
decile <- cut(p, unique(quantile(p, 0:10 / 10)), include.lowest = TRUE)
observed <- xtabs(cbind(1 - d$ill, d$ill) ~ decile); expected <- xtabs(cbind(1 - p, p) ~ decile)
chi <- sum((observed - expected)^2 / expected)
out$hosmerLemeshow <- list(chiSquare = chi, df = 8, p = pchisq(chi, 8, lower.tail = FALSE))
out$deciles <- data.frame(count = unname(rowSums(observed)), events = unname(observed[, 2]), expected = unname(expected[, 2]))
influential <- function(m) { top <- order(-cooks.distance(m))[1:5]
  data.frame(line = top + 1, cook = unname(cooks.distance(m)[top]), leverage = unname(hatvalues(m)[top]), residual = unname(residuals(m, "pearson")[top])) }
out$influence <- influential(base)
out$delong <- as.numeric(pROC::ci.auc(d$ill, predict(base), levels = 0:1, direction = "<"))

grouped <- fit(cbind(hits, trials - hits) ~ age + town)
out$grouped <- list(hc1 = table(grouped, sandwich::vcovHC(grouped, "HC1")), influence = influential(grouped), aic = AIC(grouped))
out$robust <- list(hc0 = table(base, sandwich::vcovHC(base, "HC0")), cluster = table(base, sandwich::vcovCL(base, cluster = d$clinic, type = "HC0")))

knots <- quantile(d$age, c(0.05, 0.35, 0.65, 0.95))
spline <- fit(ill ~ splines::ns(age, knots = knots[2:3], Boundary.knots = knots[c(1, 4)]) + town)
grid <- data.frame(age = seq(min(d$age), max(d$age), length.out = 50), town = "North")
link <- predict(spline, grid, se.fit = TRUE)
out$spline <- list(logLik = ll(spline), probability = unname(plogis(link$fit)), ciLow = unname(plogis(link$fit - qnorm(0.975) * link$se.fit)))
out$nestedSlopes <- table(fit(ill ~ town + town:age))
out$threeWay <- list(logLik = ll(fit(ill ~ age * town * smoker)), tests = car::Anova(fit(ill ~ age * town * smoker))[[1]])

out$crude <- list(age = table(fit(ill ~ age)), town = table(fit(ill ~ town)))
out$ageByIll <- lapply(0:1, function(k) { x <- d$age[d$ill == k]; list(mean = mean(x), std = sd(x), median = median(x), q25 = unname(quantile(x, 0.25))) })
out$correlation <- cor(d$age, d$dose)
out$comparison <- list(chiSquare = anova(fit(ill ~ age), base)$Deviance[2], aic = AIC(fit(ill ~ age)))
two <- xtabs(~ ill + smoker, d); exposure <- fit(ill ~ smoker); risk <- glm(ill ~ smoker, binomial("log"), d, control = tight)
out$twoByTwo <- list(fisherP = fisher.test(two)$p.value, chiSquare = unname(chisq.test(two, correct = FALSE)$statistic),
  oddsRatio = unname(exp(c(coef(exposure)[2], confint.default(exposure)[2, ]))), riskRatio = unname(exp(c(coef(risk)[2], confint.default(risk)[2, ]))))

s <- read.csv("separated.csv", stringsAsFactors = TRUE)
out$limiting <- table(fit(ill ~ age + town, droplevels(s[s$town != "West", ])))
firth <- logistf::logistf(ill ~ age + town, s, control = logistf::logistf.control(maxit = 5000, lconv = 1e-11, gconv = 1e-9, xconv = 1e-11),
                          plcontrol = logistf::logistpl.control(maxit = 2000, lconv = 1e-10, xconv = 1e-10))
out$firth <- list(estimate = unname(coef(firth)), ciLow = unname(firth$ci.lower), ciHigh = unname(firth$ci.upper), p = unname(firth$prob), penalizedLogLik = firth$loglik[["full"]])

X <- model.matrix(base)[, -1]
net <- function(...) as.numeric(coef(glmnet::glmnet(X, d$ill, "binomial", control = list(thresh = 1e-24, maxit = 1e7), ...)))
out$elasticNet <- net(alpha = 0.4, lambda = 0.03)
# Folds by row number, and the same lambdas as the product: 60 of them, down from the least that keeps no column.
largest <- max(abs(crossprod(scale(X) * sqrt(n / (n - 1)), d$ill - mean(d$ill)))) / n
cv <- glmnet::cv.glmnet(X, d$ill, family = "binomial", foldid = seq_len(n) %% 5 + 1, lambda = exp(seq(log(largest), log(largest * 1e-4), length.out = 60)), control = list(thresh = 1e-16))
out$path <- list(lambda = cv$lambda, deviance = cv$cvm, devianceSe = cv$cvsd, lambda1se = cv$lambda.1se)
# With over 100 columns for 150 rows, each weighted, and an offset.
w <- d[1:150, ]
Z <- model.matrix(~ clinic * (age + smoker) + clinic:dose + town + factor(trials), w)[, -1]
cv <- glmnet::cv.glmnet(Z, w$ill, family = "binomial", alpha = 0.5, weights = w$copies, offset = w$dose / 10, foldid = 1:150 %% 5 + 1, lambda = 0.2 * 0.8^(0:14), control = list(thresh = 1e-18))
out$widePath <- list(lambda = cv$lambda, deviance = cv$cvm)

d$grade <- ordered(d$grade, c("low", "middle", "high", "top"))
clm <- function(formula, ...) ordinal::clm(formula, data = d, control = ordinal::clm.control(gradTol = 1e-10, relTol = 1e-12), ...)
ordinal <- clm(grade ~ age + town)
loose <- ordinal::clm(grade ~ 1, nominal = ~ age + town, data = d, doFit = FALSE)
loose$par <- c(ordinal$alpha, -rep(ordinal$beta, each = 3)); invisible(loose$clm.nll(loose))
score <- loose$clm.grad(loose)
out$ordinal <- c(table(ordinal), list(townTest = 2 * (ll(ordinal) - ll(clm(grade ~ age))), proportionalOdds = drop(crossprod(score, solve(loose$clm.hess(loose), score)))))

# The generalised score test: one Newton step in the loose model, with the sandwich of its scores summed by clinic.
X <- model.matrix(~ age + town, d); k <- as.integer(d$grade); at <- loose$par
rowLogLik <- function(b) { up <- cbind(0, plogis(X %*% t(matrix(b, 3))), 1); log(up[cbind(1:n, k + 1)] - up[cbind(1:n, k)]) }
scores <- sapply(seq_along(at), function(j) { h <- replace(0 * at, j, 1e-6); (rowLogLik(at + h) - rowLogLik(at - h)) / 2e-6 })
bread <- solve(loose$clm.hess(loose)); parting <- cbind(0, diag(3)) %x% cbind(-1, diag(2))
step <- parting %*% bread %*% colSums(scores)
out$clusteredOdds <- drop(crossprod(step, solve(parting %*% bread %*% crossprod(rowsum(scores, d$clinic)) %*% bread %*% t(parting) * 25 / 24, step)))

wald <- function(m, R) { b <- R %*% coef(m); drop(crossprod(b, solve(R %*% sandwich::vcovCL(m, cluster = d$clinic, type = "HC0") %*% t(R), b))) }
own <- function(at) diag(6)[at, , drop = FALSE]
placements <- ifelse(d$ill == 1, ecdf(p[d$ill == 0])(p), 1 - ecdf(p[d$ill == 1])(p))
out$clustered <- list(termTests = sapply(list(2, 3, 4:5, 6), function(at) wald(base, own(at))), modelTest = wald(base, own(2:6)), againstAge = wald(base, own(3:6)),
  # Three levels lie on a line when the third's coefficient is twice the second's.
  againstLine = wald(fit(ill ~ age + factor(copies)), t(c(0, 0, -2, 1))),
  aucSe = sqrt(25 / 24 * sum(rowsum((placements - mean(placements[d$ill == 1])) / ifelse(d$ill == 1, sum(d$ill), sum(1 - d$ill)), d$clinic)^2)))

d$smokes <- as.numeric(d$smoker == "yes"); d$old <- as.numeric(d$age >= 60)
effects <- function(m) { e <- marginaleffects::avg_slopes(m, numderiv = "richardson", eps = 1e-5)
  data.frame(term = sub("\\[(dY/dX|1 - 0)\\]", "", sprintf("%s[%s]", e$term, sub(" - East", "", e$contrast))), outcome = if (is.null(e$group)) "" else as.character(e$group), estimate = e$estimate, se = e$std.error) }
out$margins <- list(binary = effects(fit(ill ~ age + I(age^2) + log(dose) * town + smokes * age + old)),
  ordinal = effects(ordinal::clm(grade ~ sqrt(age) * smokes + dose + town, data = d)))

tables <- list(matrix(c(3, 1, 4, 1, 5, 9, 2, 6, 0), 3), matrix(c(28, 33, 97, 54, 93, 28, 55, 12), 2), matrix(c(2, 2, 2, 2, 2, 2, 2, 2), 4),
  matrix(c(6, 0, 3, 1, 4, 2, 0, 5, 2, 3, 1, 5, 2, 2, 4, 0, 1, 3, 3, 1), 4), unclass(xtabs(~ town + copies, d[1:200, ])), unclass(xtabs(~ ill + trials, d[1:150, ])))
out$fisher <- lapply(tables, function(x) list(counts = unname(x), p = fisher.test(x, workspace = 2e8)$p.value))

cat(jsonlite::toJSON(out, auto_unbox = TRUE, digits = I(15)))
