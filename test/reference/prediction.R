# Independent answers for prediction models. make.mjs runs this in a folder with the generated study.
d <- read.csv("study.csv", stringsAsFactors = TRUE)
d$grade <- factor(d$grade, c("low", "middle", "high", "top"))
tight <- glm.control(epsilon = 1e-14, maxit = 200)
fit <- function(formula, data = d) do.call(glm, list(formula, binomial, data, control = tight))
labels_of <- function(m) I(sort(attr(terms(m), "term.labels"), method = "radix"))
out <- list()

upper <- ill ~ age * smoker + town * smoker + dose + copies + trials + choice
searched <- function(start, ...) { m <- step(start, trace = 0, ...); list(terms = labels_of(m), criteria = I(m$anova$AIC)) }
out$step <- list(
  backward = searched(fit(upper), direction = "backward"),
  both = searched(fit(upper), scope = list(lower = ~1, upper = upper), direction = "both", k = log(nrow(d))),
  forward = searched(fit(ill ~ 1), scope = list(lower = ~1, upper = upper), direction = "forward"),
  forced = searched(fit(upper), scope = list(lower = ~ copies + town * smoker), direction = "backward"))
out$ordinal <- labels_of(step(MASS::polr(grade ~ age + dose + town + smoker + copies + trials, d), trace = 0))
m <- fit(upper)
repeat {
  tests <- drop1(m, test = "LRT")[-1, ]
  if (max(tests$`Pr(>Chi)`) < .1) break
  m <- fit(update(formula(m), paste(". ~ . -", rownames(tests)[which.max(tests$`Pr(>Chi)`)])))
}
out$byP <- labels_of(m)
out$screen <- sapply(c("age", "dose", "town", "copies"), simplify = FALSE, function(x) anova(fit(reformulate(x, "ill")), test = "LRT")$`Pr(>Chi)`[2])

m <- fit(ill ~ age + dose + town, d[1:300, ])
new <- d[301:600, ]
new$z <- predict(m, new)
wald <- function(m, j) unname(confint.default(m)[j, ])
knots <- unname(quantile(new$z, c(.05, .35, .65, .95)))
smooth <- fit(ill ~ splines::ns(z, knots = knots[2:3], Boundary.knots = knots[c(1, 4)]), new)
ends <- predict(smooth, data.frame(z = unname(quantile(new$z, c(.01, .99)))), se.fit = TRUE)
wilson <- function(hits) c(prop.test(sum(hits), length(hits), correct = FALSE)$conf.int)
roc <- function(score, direction = "<") pROC::roc(new$ill, score, quiet = TRUE, direction = direction)
delong <- pROC::roc.test(roc(new$age), roc(new$z), method = "delong", paired = TRUE)
out$external <- list(
  slopeLimits = wald(fit(ill ~ z, new), 2), interceptLimits = wald(fit(ill ~ offset(z), new), 1),
  ends = data.frame(observed = plogis(ends$fit), low = plogis(ends$fit - qnorm(.975) * ends$se.fit), row.names = NULL),
  limits = list(sensitivity = wilson(new$z[new$ill == 1] > 0), specificity = wilson(new$z[new$ill == 0] <= 0),
    precision = wilson(new$ill[new$z > 0] == 1), npv = wilson(new$ill[new$z <= 0] == 0)),
  marker = list(z = unname(delong$statistic), p = delong$p.value, ciLow = delong$conf.int[1], ciHigh = delong$conf.int[2]))

set.seed(1)
small <- d[1:150, ]
gaps <- replicate(3000, {
  own <- small[sample(150, replace = TRUE), ]
  m <- step(glm(ill ~ age + dose + smoker + copies + trials, binomial, own), trace = 0)
  measures <- function(data) { z <- predict(m, data); c(Hmisc::somers2(z, data$ill)[["C"]], mean((plogis(z) - data$ill)^2), mean(z[data$ill == 1] > qlogis(.4))) }
  c(measures(own) - measures(small), "dose" %in% labels_of(m))
})
out$optimism <- as.list(setNames(rowMeans(gaps), c("auc", "brier", "sensitivity", "dose")))
cat(jsonlite::toJSON(out, auto_unbox = TRUE, digits = NA))
