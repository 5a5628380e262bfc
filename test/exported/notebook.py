"""Runs exported scripts as cells of a notebook, and then scores new rows with each: notebook.py SCRIPT DATA ..."""
import contextlib
import io
import json
import sys
import traceback
import warnings

jobs = list(zip(sys.argv[1::2], sys.argv[2::2]))
sys.argv = ["ipykernel_launcher.py", "-f", "kernel.json"]
warnings.filterwarnings("error", "The data differ")
results = []
for script, data in jobs:
    names, printed = {"__name__": "__main__"}, io.StringIO()
    try:
        with contextlib.redirect_stdout(printed), open(script, encoding="utf-8") as file:
            exec(file.read(), names)
        scored = names["score"](names["read"](data))
        scored = scored.toPandas() if hasattr(scored, "toPandas") else scored
        results.append({"table": printed.getvalue(), "scored": scored[["probability", "predicted"]].to_csv()})
    except Exception:
        results.append({"error": traceback.format_exc()})
print(json.dumps(results))
