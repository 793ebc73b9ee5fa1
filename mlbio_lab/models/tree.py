"""A decision tree: split the samples by the best question, then split each part in turn."""

import copy
from typing import Any, Self

import numpy as np

from ..core.arrays import Array, Labels, Table
from ..core.checks import as_scores, check_choice, check_number, labels_for
from ..core.estimator import Classifier
from ..solvers.ranked_table import RankedTable
from ..solvers.splits import whole_numbers
from .impurity import IMPURITIES, Impurity
from .tree_growing import Lottery, Samples, grow
from .tree_nodes import Node
from .tree_pruning import as_shares, gain_by_feature, prune, split_order
from .tree_rules import Rules


class DecisionTree(Classifier):
    """Asks "is x_j above t?" of a number and "is it this one?" of a category. Gaps go to the
    side that suits them best. `leaf_cost` prunes the branches that remove less impurity than that
    for each leaf they add (scikit-learn's `ccp_alpha`)."""

    accepts_categories = accepts_missing = True

    def __init__(
        self,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_leaf: int = 1,
        leaf_cost: float = 0.0,
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_leaf = min_leaf
        self.leaf_cost = leaf_cost

    def fit(self, X: Table, y: Labels, sample_weight: Any = None) -> Self:
        """A sample of weight 2 counts twice, except towards `min_leaf`."""
        return self._learn(X, labels_for(X, y), sample_weight=sample_weight)

    def _fit(self, X: Array, y: Array, sample_weight: Any = None) -> None:
        table = RankedTable(X, self.columns_)
        (self.root_,) = self._grow(table, y, [_weights(sample_weight, len(y))])
        self.has_gaps_ = table.has_gaps

    def _grow(
        self, table: RankedTable, y: Array, weights: Any, lottery: Lottery | None = None
    ) -> list[Node]:
        """A tree for each list of weights."""
        weights = np.array([np.maximum(whole_numbers(w, len(y)), w > 0) for w in weights])
        counts = weights * (y == np.arange(y.max() + 1)[:, None, None])
        impurity, cost = self.impurity_of, self.leaf_cost
        roots = grow(Samples(table, counts, self.min_leaf, lottery), impurity, self.max_depth)
        return [prune(root, impurity, cost) for root in roots] if cost else roots

    def grown_for(self, ensemble: Any, weights: Any, lottery: Lottery | None = None) -> list[Self]:
        """Trees with these settings, fitted to the table that an ensemble has already ranked."""
        trees = [copy.copy(self) for _ in weights]
        for tree, root in zip(trees, self._grow(ensemble.table_, ensemble.y_, weights, lottery)):
            tree.columns_, tree.classes_ = ensemble.columns_, ensemble.classes_
            tree.root_, tree.has_gaps_ = root, ensemble.table_.has_gaps
        return trees

    def predict_proba(self, X: Table) -> Array:
        """Each class's share of the training samples in the leaf that the sample reaches."""
        X = self._read(X)
        return self.root_.shares_for(X)

    def rules(self) -> Rules:
        """A line for each leaf: its conditions, its class, and the samples that it rests on."""
        self._check_fitted()
        return Rules.of(self)

    def first_splits(self, n: int) -> Self:
        """This tree as it stood after n splits, if the most useful was always made next."""
        self._check_fitted()
        check_number("n", n, 0, whole=True)
        smaller = copy.copy(self)
        smaller.root_ = self.root_.keeping(set(split_order(self.root_, self.impurity_of)[:n]))
        return smaller

    @property
    def impurity_of(self) -> Impurity:
        return IMPURITIES[self.criterion]

    @property
    def n_leaves_(self) -> int:
        return len(self.root_.leaves())

    @property
    def depth_(self) -> int:
        return len(list(self.root_.levels())) - 1

    @property
    def feature_importances_(self) -> Array:
        """Each feature's share of the impurity that the tree removes."""
        return as_shares(gain_by_feature(self.root_, self.impurity_of, self.n_features_in_))

    def _check(self, X: Array) -> None:
        check_choice("criterion", self.criterion, IMPURITIES)
        if self.max_depth is not None:
            check_number("max_depth, unless None,", self.max_depth, 1, whole=True)
        check_number("min_leaf", self.min_leaf, 1, whole=True)
        check_number("leaf_cost", self.leaf_cost, 0)


def _weights(sample_weight: Any, n: int) -> Array:
    weight = np.ones(n) if sample_weight is None else as_scores(sample_weight, n, "sample_weight")
    if weight.min() < 0 or weight.max() == 0:
        raise ValueError("sample_weight must be 0 or more, and above 0 for some sample.")
    return weight
