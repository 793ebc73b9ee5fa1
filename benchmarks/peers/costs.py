import numpy as np
from sklearn.metrics import confusion_matrix, roc_curve

from mlbio_lab.explore.costs import TESTED, simulated_marker

from .panels import subplots
from .roc import histograms

LABELS, SCORES = simulated_marker()
Y = LABELS == "ill"


def draw(prevalence: float, miss_cost: float, false_alarm_cost: float, threshold: float) -> None:
    fpr, tpr, thresholds = roc_curve(Y, SCORES, drop_intermediate=False)
    cost = miss_cost * prevalence * (1 - tpr) + false_alarm_cost * (1 - prevalence) * fpr
    relative, best = cost / min(cost[0], cost[-1]), cost.argmin()
    here = np.sum(thresholds >= threshold) - 1
    _, (left, right, matrix) = subplots(3, height=400)
    histograms(left, Y, SCORES, threshold, ["healthy", "ill"])
    right.step(thresholds[1:], relative[1:], "k", where="post")
    right.plot(thresholds[best], relative[best], "*", label="cheapest")
    right.plot(threshold, min(relative[here], 2), "o")
    right.axhline(1, linestyle=":", label="best without a test")
    right.set(xlabel="threshold", ylabel="relative cost", ylim=(0, 2), yticks=[0, 1, 2])
    right.locator_params(axis="x", nbins=5)
    right.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False)
    rates = confusion_matrix(Y, threshold <= SCORES, normalize="true")
    counts = TESTED * rates * [[1 - prevalence], [prevalence]]
    matrix.imshow(1 - np.eye(2), cmap="Greys", vmax=5)
    for (truth, call), count in np.ndenumerate(counts):
        matrix.text(call, truth, f"{count:,.0f}", ha="center", va="center")
    matrix.set(xticks=[0, 1], yticks=[0, 1], xlabel="called", ylabel="truly")
    print(counts.round(), TESTED * cost[here], TESTED * cost[best], thresholds[best])
