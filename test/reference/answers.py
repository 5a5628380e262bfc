"""Independent answers on the generated study and the sample. make.mjs runs this in a folder with the data."""
import json
import sys

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from scipy.special import expit
from scipy.stats import ks_2samp
from sklearn import metrics

d = pd.read_csv("study.csv")
out = {}

# A model with many tied probabilities.
y, p = d.ill, smf.logit("ill ~ age + town", d).fit(disp=False, tol=1e-14).predict().round(13)
hit = p > 0.4
fpr, tpr, _ = metrics.roc_curve(y, p, drop_intermediate=False)
out["metrics"] = {
    "accuracy": metrics.accuracy_score(y, hit), "sensitivity": metrics.recall_score(y, hit),
    "specificity": metrics.recall_score(y, hit, pos_label=0), "precision": metrics.precision_score(y, hit),
    "f1": metrics.f1_score(y, hit), "auc": metrics.roc_auc_score(y, p), "averagePrecision": metrics.average_precision_score(y, p),
    "logLoss": metrics.log_loss(y, p), "brier": metrics.brier_score_loss(y, p), "ks": ks_2samp(p[y == 1], p[y == 0]).statistic,
    "confusionMatrix": metrics.confusion_matrix(y, hit).tolist(),
}
out["roc"] = {"falsePositiveRate": fpr.tolist(), "sensitivity": tpr.tolist(), "youden": float((tpr - fpr).max())}

d["code"] = pd.Categorical(d.choice).codes
model = smf.mnlogit("code ~ age + dose", d)
fit, effects = model.fit(disp=False, tol=1e-14), model.fit(disp=False, tol=1e-14).get_margeff()
out["multinomial"] = {
    "estimate": fit.params.to_numpy().ravel("F").tolist(), "se": fit.bse.to_numpy().ravel("F").tolist(),
    "hc0": model.fit(disp=False, tol=1e-14, cov_type="HC0").bse.to_numpy().ravel("F").tolist(),
    "ageTest": 2 * (fit.llf - smf.mnlogit("code ~ dose", d).fit(disp=False).llf),
    "margins": effects.margeff.ravel().tolist(), "logLoss": metrics.log_loss(d.code, fit.predict()),
    "confusionMatrix": metrics.confusion_matrix(d.code, fit.predict().argmax(axis=1)).tolist(),
}

# The tutorial's two deterministic methods, on the sample.
sample = pd.read_csv(sys.argv[1])
X = np.column_stack([np.ones(len(sample)), sample.gre, sample.gpa, *[sample["rank"] == k for k in (2, 3, 4)]])
batch, single = np.ones(6), np.ones(6)
for _ in range(300):
    batch += 0.00001 * X.T @ (sample.admit - expit(X @ batch))
for row, admit in zip(X, sample.admit):
    single += 0.01 * (admit - expit(row @ single)) * row
best = smf.logit("admit ~ gre + gpa + C(rank)", sample).fit(disp=False, tol=1e-14)
out["sample"] = {"gradient": batch.tolist(), "stochastic": single.tolist(), "newton": best.params.iloc[[0, 4, 5, 1, 2, 3]].tolist(), "logLik": best.llf}

print(json.dumps(out))
