"""Fitting a logistic regression over named features, and choosing its threshold."""

import gzip
import json

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve
from sklearn.model_selection import GroupKFold, cross_val_predict

FOLDS = 5


def fit(
    path,
    rows,
    labels,
    groups,
    precision,
    judged=None,
    strength=0.3,
    least_examples=4,
    weighed_as=(),
):
    """Save a model whose threshold gives ``precision`` on held-out ``judged`` rows.

    ``weighed_as`` holds further features, each with the one whose weight it takes.
    """
    vectorizer = CountVectorizer(analyzer=set, binary=True, min_df=least_examples)
    features, labels = vectorizer.fit_transform(rows), np.array(labels)
    model = LogisticRegression(C=strength, max_iter=2000)
    held_out = cross_val_predict(
        model, features, labels, groups=groups, cv=GroupKFold(FOLDS), method="predict_proba"
    )[:, 1]
    chosen = np.ones(len(labels), bool) if judged is None else np.array(judged)
    precisions, recalls, thresholds = precision_recall_curve(labels[chosen], held_out[chosen])
    at = np.argmax(precisions[:-1] >= precision)
    print(
        f"{len(rows):,} examples, {features.shape[1]:,} features; at {thresholds[at]:.3f}, "
        f"held-out precision {precisions[at]:.1%} and recall {recalls[at]:.1%}"
    )
    model.fit(features, labels)
    weights = dict(zip(vectorizer.get_feature_names_out(), model.coef_[0].round(3), strict=True))
    weights |= {feature: weights[other] for feature, other in weighed_as}
    stored = {
        "threshold": round(thresholds[at], 3),
        "weights": {"bias": round(model.intercept_[0], 3), **weights},
    }
    data = (json.dumps(stored, ensure_ascii=False, indent=0) + "\n").encode()
    path.write_bytes(gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)
    return held_out
