# R's turn in the benchmark: Rscript peer.R FILE
data <- data.table::fread(commandArgs(TRUE)[1], stringsAsFactors = TRUE, nThread = parallel::detectCores())
seconds <- system.time({ fit <- glm(y ~ ., binomial, data); vcov(fit) })[["elapsed"]]
cat(sprintf('{"fit": %f, "logLik": %.17g, "checking": 0}\n', seconds, -fit$deviance / 2))
