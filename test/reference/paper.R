# Independent answers for the tables of a paper. make.mjs runs this in a folder with the generated study.
d <- read.csv("study.csv", stringsAsFactors = TRUE)
d$grade <- factor(d$grade, c("low", "middle", "high", "top"))
fit <- function(formula, data = d) do.call(glm, list(formula, binomial, data, control = glm.control(epsilon = 1e-14, maxit = 200)))
lr <- function(small, large) { a <- anova(small, large, test = "LRT"); list(chiSquare = a$Deviance[2], df = a$Df[2], p = a$`Pr(>Chi)`[2]) }
between <- function(m, to, from, V = vcov(m), b = coef(m)) {
  row <- function(change) model.matrix(delete.response(terms(m)), modifyList(d[1, ], change), xlev = m$xlevels)
  g <- drop(row(to) - row(from))
  list(estimate = sum(g * b), se = sqrt(drop(g %*% V %*% g)))
}
out <- list()

m <- fit(ill ~ age * smoker + log(dose) + town)
out$interaction <- list(
  smoker = lapply(c(30, 60), function(age) between(m, list(age = age, smoker = "yes"), list(age = age, smoker = "no"))),
  age = lapply(c("no", "yes"), function(smoker) between(m, list(age = 1, smoker = smoker), list(age = 0, smoker = smoker))),
  doubling = between(m, list(dose = 2), list(dose = 1)),
  test = lr(fit(ill ~ age + smoker + log(dose) + town), m),
  crudeTown = unname(coef(fit(ill ~ town))[-1]))

knots <- unname(quantile(d$age, c(.05, .275, .5, .725, .95)))
basis <- function(x) Hmisc::rcspline.eval(x, knots, inclx = TRUE)
m <- fit(ill ~ basis(age) * smoker + town)
out$spline <- list(knots = knots, overall = lr(fit(ill ~ smoker + town), m), nonlinear = lr(fit(ill ~ age * smoker + town), m),
  smokers = lapply(knots, function(age) between(m, list(age = age, smoker = "yes"), list(age = 40, smoker = "yes"))))
m <- fit(ill ~ age + I(age^2) + town)
out$square <- list(overall = lr(fit(ill ~ town), m), nonlinear = lr(fit(ill ~ age + town), m))
out$trend <- lr(fit(ill ~ age), fit(ill ~ age + as.integer(grade)))

clustered <- function(m, data) sandwich::vcovCL(m, cluster = droplevels(data$clinic), type = "HC0")
m <- fit(ill ~ age + town * smoker); at <- grep(":", names(coef(m))); b <- coef(m)[at]
out$subgroups <- list(chiSquare = drop(b %*% solve(clustered(m, d)[at, at], b)), levels = lapply(unname(split(d, d$town)), function(own) {
  m <- fit(ill ~ age + smoker, own)
  list(estimate = coef(m)[["smokeryes"]], se = sqrt(clustered(m, own)[3, 3]))
}))

m <- fit(ill ~ age + town + smoker)
pairs <- list(c("North", "East"), c("West", "East"), c("West", "North"))
out$holm <- p.adjust(sapply(pairs, function(pair) with(between(m, list(town = pair[1]), list(town = pair[2])), 2 * pnorm(-abs(estimate / se)))), "holm")
m <- fit(ill ~ age * smoker + town)
risk <- function(kind) as.list(marginaleffects::avg_comparisons(m, variables = "smoker", comparison = kind, numderiv = "richardson")[c("estimate", "std.error")])
out$risk <- lapply(list(ratio = risk("lnratioavg"), difference = risk("differenceavg")), setNames, c("estimate", "se"))
m <- fit(cbind(hits, trials - hits) ~ age + town)
out$groupedDeviance <- list(deviance = deviance(m), nullDeviance = m$null.deviance)

out$groups <- list(welch = oneway.test(dose ~ town, d)$p.value, kruskal = kruskal.test(age ~ town, d)$p.value,
  wilcoxon = wilcox.test(age ~ smoker, d, exact = FALSE)$p.value, t = t.test(dose ~ smoker, d)$p.value,
  smd = mean(combn(split(d$age, d$town), 2, function(two) abs(mean(two[[1]]) - mean(two[[2]])) / sqrt((var(two[[1]]) + var(two[[2]])) / 2))))
out$tails <- list(t95 = qt(.975, c(1, 2.5, 9, 400)), f = pf(c(.2, 3, 40), c(1, 4, 7), c(3, 11.5, 900), lower.tail = FALSE))
cat(jsonlite::toJSON(out, auto_unbox = TRUE, digits = NA))
