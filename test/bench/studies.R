# R's turn in the benchmark of study methods, timed with the data loaded: Rscript studies.R JOB FILE [FILE]
arguments <- commandArgs(TRUE)
load <- function(file) as.data.frame(data.table::fread(file, stringsAsFactors = TRUE))
d <- load(arguments[2])
all <- reformulate(setdiff(names(d), "y"), "y")
timed <- function(package, work, check) {
  suppressMessages(library(package, character.only = TRUE))
  seconds <- system.time(invisible(capture.output(result <- work())))[["elapsed"]]
  cat(sprintf('{"seconds": %f, "check": %.10g}\n', seconds, check(result)))
}
switch(arguments[1],
  bootstrap = timed("rms", function() validate(lrm(all, d, x = TRUE, y = TRUE), B = 500), function(v) v["Dxy", "index.corrected"] / 2 + .5),
  step = timed("stats", function() step(glm(all, binomial, d), trace = 0), logLik),
  bins = timed("scorecard", function() woebin(d, "y", no_cores = parallel::detectCores(), print_info = FALSE), function(bins) {
    invisible(capture.output(weighed <- lapply(list(d, load(arguments[3])), woebin_ply, bins, print_info = FALSE)))
    m <- glm(y ~ ., binomial, weighed[[1]])
    Hmisc::somers2(predict(m, weighed[[2]]), weighed[[2]]$y)[["C"]]
  }))
