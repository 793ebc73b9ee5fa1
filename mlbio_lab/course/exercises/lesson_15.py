"""Networks as kernels."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from ...core.arrays import Labels, Table
from ...core.dataset import Dataset
from ...datasets import protein_network
from ...evaluation.cross_validation import cross_validate
from ...features.selection import SelectByT
from ...models.graph import laplacian, laplacian_kernel
from ...models.knn import KNN
from ..exercise import Function, Value
from ..method import Method
from ..questions import Question

_PATH = np.array([[0.0, 1, 0], [1, 0, 1], [0, 1, 0]])
_WEIGHTED = np.array([[0, 2, 1, 0], [2, 0, 1, 0], [1, 1, 0, 0.5], [0, 0, 0.5, 0]])


@cache
def _profiles() -> Dataset:
    """The genes of just one of two processes, each described by its row of the kernel."""
    network = protein_network()
    either = network.functions["DNA repair"] != network.functions["chromosome segregation"]
    part = network.subnetwork(network.genes[either])
    X = pd.DataFrame(laplacian_kernel(part.W), part.genes, part.genes)
    y = part.functions["DNA repair"].map({True: "repair", False: "segregation"})
    return Dataset(X, y, "repair", None, pd.DataFrame(index=part.genes), network.description)


def _auc(model: Any, X: Table, y: Labels) -> float:
    return cross_validate(model, X, y, "repair", folds=5).auc


EXERCISES = {
    "score": Value(
        0.9 / 5,
        {
            "That is the mean of the neighbours. Add λ to the degree before dividing.": 0.9 / 3,
            "Divide by λ plus the degree, not by λ alone.": 0.9 / 2,
            "The third neighbour's score is negative, and pulls this one down.": 1.3 / 5,
        },
        wrong=[0.9, 1.9 / 5, 0.9 / 6, 1.1 / 5, 0.9 / 4],
        hint="Use the gene-by-gene formula. The degree is the number of neighbours.",
        solution="score = (0 + 0.6 + 0.5 - 0.2) / (2 + 3)",
    ),
    "start": Value(
        -0.9,
        {
            "Zero is the mean label only if the two classes are equally common.": 0,
            "Divide by the 400 labelled genes, not by all 1,000.": -0.36,
            "That is the share of positives. A negative counts as -1, not as 0.": 0.05,
        },
        wrong=[0.9, -0.95, -0.96, -1, -0.6],
        hint="Average the +1s and the −1s of the labelled genes only.",
        solution="start = (20 - 380) / 400",
    ),
    "laplacian": Function(
        lambda W: laplacian(W).toarray(),
        [(_PATH,), (_WEIGHTED,)],
        {
            "That is W - D. Turn it round.": lambda W: -laplacian(W).toarray(),
            "The degrees belong on the diagonal only: use np.diag.": lambda W: W.sum(axis=1) - W,
            "With weighted edges, D holds the sum of the weights, not a count of edges.": (
                lambda W: np.diag((W > 0).sum(axis=1)) - W
            ),
        },
        wrong=[
            lambda W: np.diag(W.sum(axis=1)) + W,
            lambda W: np.diag(W.sum(axis=1)) - (W > 0),
            lambda W: np.eye(len(W)) - W,
            lambda W: np.diag(W.sum(axis=1)),
        ],
        hint="`W.sum(axis=1)` gives the degrees, and `np.diag` puts a list of numbers on the "
        "diagonal of a matrix.",
        solution="""
            def my_laplacian(W):
                return np.diag(W.sum(axis=1)) - W
        """,
    ),
    "spread": Function(
        lambda L, y, lam: np.linalg.solve(lam * np.eye(len(y)) + L, y),
        [
            (laplacian(_PATH).toarray(), np.array([1.0, 0, 0]), 0.5),
            (laplacian(_WEIGHTED).toarray(), np.array([1.0, 0, 0, -1]), 2.0),
        ],
        {
            "The sign is plus: λI + L.": (
                lambda L, y, lam: np.linalg.solve(lam * np.eye(len(y)) - L, y)
            ),
            "lam + L adds λ to every entry. It belongs on the diagonal: use np.eye.": (
                lambda L, y, lam: np.linalg.solve(lam + L, y)
            ),
            "* multiplies entry by entry. A matrix times a vector is written with @.": (
                lambda L, y, lam: np.linalg.inv(lam * np.eye(len(y)) + L) * y
            ),
            "** -1 and 1 / turn over each entry, which is not the inverse. Use np.linalg.solve.": (
                lambda L, y, lam: (1 / (lam * np.eye(len(y)) + L)) @ y
            ),
            "You multiplied by the matrix. Solve for f, which multiplies by its inverse.": (
                lambda L, y, lam: (lam * np.eye(len(y)) + L) @ y
            ),
        },
        wrong=[
            lambda L, y, lam: np.linalg.solve(np.eye(len(y)) + lam * L, y),
            lambda L, y, lam: np.linalg.solve(np.eye(len(y)) + L, y),
            lambda L, y, lam: y / (lam + np.diag(L)),
        ],
        hint="`np.eye(len(y))` is I, and `np.linalg.solve(A, y)` finds the f for which A f = y.",
        solution="""
            def spread(L, y, lam):
                return np.linalg.solve(lam * np.eye(len(y)) + L, y)
        """,
        remark="With a sparse solver in its place, the same line serves for a whole genome.",
    ),
    "repair": Method(
        _profiles,
        "auc",
        splits=5,
        at_least=0.88,
        mistakes={
            "Aim for": lambda X, y: _auc(KNN(1), X, y),
            "SelectByT selected": lambda X, y: _auc(KNN(), SelectByT(50).fit_transform(X, y), y),
            "training data": lambda X, y: KNN().fit(X, y).score(X, y),
        },
        hint='Try `SVM(kernel="linear")`, which treats a row of the kernel like any other '
        'features. Give it to `cross_validate` with `positive="repair"`.',
        solution="""
            def repair_auc(X, y):
                return cross_validate(SVM(kernel="linear"), X, y, positive="repair").auc
        """,
        remark="Nothing was measured but who binds whom. Test genes had a column in X, which is "
        "fair: the columns come from edges, and hold no label.",
    ),
}

QUESTIONS = {
    "large": Question(
        "You make λ very large. Which unlabelled genes does propagation rank highest?",
        {
            "The direct partners of positives.": (
                "Yes. Each further step divides a label's influence by about λ, so the first step "
                "decides, much as in a vote of neighbours."
            ),
            "Those at the centre of the network, wherever the labels are.": (
                "No. A large λ keeps each label's influence close to home."
            ),
            "None: they all get exactly the same score.": (
                "No. The differences become small, but a ranking needs only their order."
            ),
        },
    ),
    "circular": Question(
        "Someone joins every two genes that share a Gene Ontology term, then predicts those terms "
        "from that network, with a cross-validated AUC of 0.99. What do you say?",
        {
            "It is sound, since each label was hidden in its turn.": (
                "No. The label was hidden, but the edges that had been made from it stayed in."
            ),
            "The hidden labels leaked in through the edges.": (
                "Yes. The edges were made from the answers, so hiding a label hid nothing."
            ),
            "It overfits, and would be cured by a larger λ.": (
                "No. The answers are in the network itself, whatever the value of λ."
            ),
        },
    ),
}
