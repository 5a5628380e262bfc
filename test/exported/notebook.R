# Runs exported scripts as cells of a notebook, and then scores new rows with each: notebook.R SCRIPT DATA ...
jobs <- matrix(commandArgs(TRUE), 2)
results <- apply(jobs, 2, simplify = FALSE, function(job) tryCatch({
  cell <- list2env(list(commandArgs = function(...) "kernel.json", warning = stop))
  invisible(Sys.setlocale("LC_CTYPE", "C.UTF-8"))
  table <- capture.output(source(job[1], local = cell, encoding = "UTF-8"))
  scored <- capture.output(write.csv(cell$score(cell$read(job[2]))[c("probability", "predicted")]))
  list(table = paste(table, collapse = "\n"), scored = paste(scored, collapse = "\n"))
}, error = function(error) list(error = conditionMessage(error))))
cat(jsonlite::toJSON(results, auto_unbox = TRUE))
