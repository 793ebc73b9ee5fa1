import numpy as np
from scipy import optimize, stats
from sklearn.metrics import roc_auc_score

from .panels import subplots

SIZES = [10, 14, 20, 30, 40, 60, 80, 100, 120, 160, 200, 300, 400, 600, 800, 1000]
NOISE = np.random.default_rng(0).normal(size=(20, 1000))


def newcombe(auc: float, samples: int, share: float) -> tuple[float, float]:
    m = max(1, round(samples * share))

    def excess(t: float) -> float:
        shared = (samples / 2 - 1) * ((1 - t) / (2 - t) + t / (1 + t))
        return abs(t - auc) - 1.96 * np.sqrt(t * (1 - t) * (1 + shared) / (m * (samples - m)))

    low = optimize.brentq(excess, 0, auc - 1e-9) if auc > 0 else 0
    return low, optimize.brentq(excess, auc + 1e-9, 1) if auc < 1 else 1


def draw(samples: int, true_auc: float, share: float) -> None:
    _, (left, right) = subplots(2)
    y = np.arange(samples) < max(1, round(samples * share))
    shift = np.sqrt(2) * stats.norm.ppf(true_auc)
    aucs = np.array([roc_auc_score(y, scores + shift * y) for scores in NOISE[:, :samples]])
    low, high = np.transpose([newcombe(auc, samples, share) for auc in aucs])
    covers = (low <= true_auc) & (true_auc <= high)
    for name, chosen in [("covers it", covers), ("misses it", ~covers)]:
        bars = [(aucs - low)[chosen], (high - aucs)[chosen]]
        left.errorbar(np.flatnonzero(chosen) + 1, aucs[chosen], bars, fmt="o", label=name)
    left.set(xlabel="simulated study", ylabel="AUC, with 95% interval")
    left.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False)
    right.fill_between(SIZES, *np.transpose([newcombe(true_auc, n, share) for n in SIZES]))
    right.plot([samples] * 2, newcombe(true_auc, samples, share), "k")
    right.set(xscale="log", xlabel="test samples")
    for ax in (left, right):
        ax.axhline(true_auc, color="k", linestyle="--")
        ax.set(ylim=(0.1, 1.02))
    print(y.sum(), aucs.min(), aucs.max(), np.sum(low > 0.5))
