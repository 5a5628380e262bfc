# R's turn in the benchmark of study methods, timed with the data loaded: Rscript studies.R JOB FILE [FILE]
arguments <- commandArgs(TRUE)
load <- function(file) as.data.frame(data.table::fread(file, stringsAsFactors = TRUE))
d <- load(arguments[2])
all <- reformulate(grep("^[xc][0-9]", names(d), value = TRUE), "y")
first_error <- function(m) sqrt(vcov(m)["x1", "x1"])
timed <- function(package, work, check) {
  suppressMessages(library(package, character.only = TRUE))
  seconds <- system.time(invisible(capture.output(result <- work())))[["elapsed"]]
  cat(sprintf('{"seconds": %f, "check": %.10g}\n', seconds, check(result)))
}
switch(arguments[1],
  bootstrap = timed("rms", function() validate(lrm(all, d, x = TRUE, y = TRUE), B = 500), function(v) v["Dxy", "index.corrected"] / 2 + .5),
  step = timed("stats", function() step(glm(all, binomial, d), trace = 0), logLik),
  "many-columns" = , "many-correlated" = , "few-correlated" = , "few-rows" = { X <- as.matrix(d[-1]); timed("glmnet", function() cv.glmnet(X, d$y, family = "binomial"), function(cv) cv$lambda.min) },
  survey = timed("survey", function() svyglm(all, svydesign(~psu, strata = ~stratum, weights = ~w, nest = TRUE, data = d), family = quasibinomial), first_error),
  matched = timed("survival", function() clogit(update(all, . ~ . + strata(set)), d), first_error),
  mixed = timed("glmmTMB", function() glmmTMB(update(all, . ~ . + (1 | g)), d, binomial), function(m) sqrt(vcov(m)$cond["x1", "x1"])),
  imputed = timed("mice", function() pool(lapply(complete(mice(d, m = 20, maxit = 10), "all"), function(own) glm(all, binomial, own))), function(p) summary(p)$std.error[2]),
  bins = timed("scorecard", function() woebin(d, "y", no_cores = parallel::detectCores(), print_info = FALSE), function(bins) {
    invisible(capture.output(weighed <- lapply(list(d, load(arguments[3])), woebin_ply, bins, print_info = FALSE)))
    m <- glm(y ~ ., binomial, weighed[[1]])
    Hmisc::somers2(predict(m, weighed[[2]]), weighed[[2]]$y)[["C"]]
  }))
