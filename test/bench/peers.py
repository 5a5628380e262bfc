"""One peer on one file: python peers.py PEER FILE [OUT]. Prints JSON, with the time that the checking took."""
import json
import sys
import time

import numpy as np

peer, path = sys.argv[1:3]


def with_polars():
    import polars as pl

    frame = (pl.read_parquet if path.endswith(".parquet") else pl.read_csv)(path).drop("id", "time", strict=False)
    return frame, [name for name, kind in frame.schema.items() if kind == pl.String]


def scikit_learn(solver):
    from sklearn.linear_model import LogisticRegression

    frame, texts = with_polars()
    began = time.perf_counter()
    X = frame.drop("y")
    X = (X.to_dummies(texts, drop_first=True) if texts else X).to_numpy()
    y = frame["y"].to_numpy()
    model = LogisticRegression(C=np.inf, solver=solver, tol=1e-6, max_iter=1000).fit(X, y)
    return began, y, lambda: model.predict_proba(X)


def glum():
    import polars as pl
    from glum import GeneralizedLinearRegressor

    frame, texts = with_polars()
    began = time.perf_counter()
    X = frame.drop("y").with_columns(pl.col(texts).cast(pl.Categorical)).to_pandas()
    y = frame["y"].to_numpy()
    model = GeneralizedLinearRegressor(family="binomial", alpha=0, drop_first=True).fit(X, y)
    return began, y, lambda: np.column_stack([1 - model.predict(X), model.predict(X)])


def statsmodels():
    import pandas as pd
    import statsmodels.api as sm

    frame = (pd.read_excel if path.endswith(".xlsx") else pd.read_csv)(path)
    began = time.perf_counter()
    y = frame.pop("y").to_numpy()
    X = sm.add_constant(pd.get_dummies(frame, drop_first=True, dtype=float)).to_numpy()
    fit = (sm.Logit if y.max() == 1 else sm.MNLogit)(y, X).fit(disp=False)
    fit.bse
    return began, y, lambda: fit.predict() if y.max() > 1 else np.column_stack([1 - fit.predict(), fit.predict()])


def score():
    """Reads, predicts and writes every row, with a model that is fitted outside the clock."""
    import pandas as pd
    from sklearn.linear_model import LogisticRegression

    began = time.perf_counter()
    head = pd.read_csv(path, nrows=20_000)
    model = LogisticRegression().fit(pd.get_dummies(head.drop(columns="y")), head["y"])
    training = time.perf_counter() - began
    frame = pd.read_csv(path)
    probability = model.predict_proba(pd.get_dummies(frame.drop(columns="y")))[:, 1]
    frame.assign(probability=probability, predicted=(probability > 0.5).astype(int), note="").to_csv(sys.argv[3], index=False)
    print(json.dumps({"checking": training}))


def convert():
    import pandas as pd

    frame, target = pd.read_csv(path), sys.argv[3]
    (frame.to_excel if target.endswith(".xlsx") else frame.to_parquet)(target, index=False)


if peer in ("score", "convert"):
    {"score": score, "convert": convert}[peer]()
else:
    run = {"newton-cholesky": lambda: scikit_learn(peer), "lbfgs": lambda: scikit_learn(peer), "glum": glum, "statsmodels": statsmodels}[peer]
    began, y, probabilities = run()
    ended = time.perf_counter()
    log_lik = np.log(probabilities()[np.arange(len(y)), y]).sum()
    print(json.dumps({"fit": ended - began, "logLik": log_lik, "checking": time.perf_counter() - ended}))
