"""The mathematics again, from the definitions, by SciPy, scikit-learn and NumPy."""

import math
import re
from itertools import pairwise

import numpy as np
from scipy import stats
from sklearn.metrics import mutual_info_score

LN2 = math.log(2)


class Corpus:
    def __init__(self, rows):
        self.labels = np.array([label for _, label in rows])
        self.classes = sorted(set(self.labels))
        self.terms = sorted({word for text, _ in rows for word in text.split()})
        self.counts = self.count([text for text, _ in rows])
        self.present = self.counts > 0

    def count(self, texts):
        return np.array([[text.split().count(term) for term in self.terms] for text in texts])

    def table(self, term, label):
        has, inside = self.present[:, self.terms.index(term)], self.labels == label
        cells = has & inside, has & ~inside, ~has & inside, ~has & ~inside
        return [int(cell.sum()) for cell in cells]

    def term_scores(self, term):
        has = self.present[:, self.terms.index(term)]
        ig = mutual_info_score(has, self.labels) / LN2
        entropy = stats.entropy([has.sum(), (~has).sum()], base=2)
        scores = {"docs": has.sum(), "ig": ig, "gain_ratio": ig / entropy if entropy else 0}
        each = [class_scores(*self.table(term, label)) for label in self.classes]
        for name in "chi2", "mi", "df", "g2", "pmi", "log_odds", "bns":
            known = [one for one in each if one[name] is not None]
            sizes = [one["n11"] + one["n01"] for one in known]
            scores[f"{name}_avg"] = np.average([one[name] for one in known], weights=sizes)
            scores[f"{name}_max"] = max((s[name] for s in each if s["direction"] == 1), default=0)
        return scores

    def vectors(self, weighting, features, texts=None):
        """Weights by document and term: the training documents', or those of new texts."""
        counts = self.counts if texts is None else self.count(texts)
        counts = counts * np.isin(self.terms, features)
        if weighting in ("supervised", "concentration"):
            smoothed = weighting == "concentration"
            factors = concentration(self.present, self.labels, smoothed) ** (
                0.25 if smoothed else 0.5
            )
            return sublinear(counts) * factors
        weights = counts * np.log(len(self.labels) / self.present.sum(axis=0))
        return unit(weights.T).T if weighting == "tfidf-term" and texts is None else weights


def concentration(present, labels, smoothed):
    classes = sorted(set(labels))
    docs = np.array([present[labels == c].sum(axis=0) for c in classes])
    rates = docs / np.array([[(labels == c).sum()] for c in classes]) + smoothed / len(labels)
    bdc = 1 - stats.entropy(rates, axis=0) / math.log(len(classes))
    ordered = -np.sort(-docs, axis=0)
    igm = 1 + 7 * ordered[0] / (np.arange(1, len(docs) + 1) @ ordered)
    return np.where(bdc < 1e-7, 0, bdc) * igm


def sublinear(counts):
    return np.where(counts > 0, 1 + np.log(np.maximum(counts, 1)), 0)


def pieces(words):
    """Those of a document's first 40 words, as class_weights spells them."""
    is_han = re.compile("[一-鿿]").match
    units = [unit for word in words[:40] for unit in (word if is_han(word) else [word])]
    found = [f"*{unit}*" if is_han(unit) else f"{unit[:4]}*" for unit in units]
    for one, other in pairwise(units):
        found.append(f"*{one}{other}*" if is_han(one) and is_han(other) else f"{one}+{other}")
    return found


def unit(matrix):
    lengths = np.linalg.norm(matrix, axis=1, keepdims=True)
    return matrix / np.where(lengths == 0, 1, lengths)


def class_scores(n11, n10, n01, n00):
    table = np.array([[n11, n10], [n01, n00]])
    total, docs, size = table.sum(), n11 + n10, n11 + n01
    chi2, g2, p_value, log_odds = 0, 0, 1, 0
    if docs < total:
        chi2, p_value, *_ = stats.chi2_contingency(table, correction=False)
        g2 = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood")[0]
        posterior = table + np.array([[docs], [total - docs]])
        odds = np.log(posterior[0] / posterior[1])
        log_odds = (odds[0] - odds[1]) / np.sqrt((1 / posterior).sum())
    z = stats.norm.ppf(np.clip([n11 / size, n10 / (total - size)], 0.0005, 0.9995))
    return {
        **{"n11": n11, "n10": n10, "n01": n01, "n00": n00},
        "direction": np.sign(n11 * n00 - n10 * n01),
        "chi2": chi2,
        "mi": mutual_info_score(None, None, contingency=table) / LN2,
        "df": n11 / size,
        "g2": g2,
        "pmi": math.log2(n11 / size / (docs / total)) if n11 else None,
        "log_odds": log_odds,
        "bns": abs(z[0] - z[1]),
        "p_value": p_value,
    }
