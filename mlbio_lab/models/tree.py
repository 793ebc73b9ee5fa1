"""A decision tree: split the samples by the best question, then split each part in turn."""

import copy
from typing import Any, Self

import numpy as np

from ..core.arrays import Array, Labels, Table
from ..core.checks import as_scores, check_choice, check_number, labels_for
from ..core.estimator import Classifier
from .impurity import IMPURITIES
from .tree_growing import Lottery, grow_classes, whole_numbers
from .tree_nodes import Trees
from .tree_pruning import prune, split_order
from .tree_rules import Rules
from .tree_table import Questions, RankedTable


class DecisionTree(Classifier):
    """Asks "is x_j at most t?" of a number and "is it this one?" of a category. Gaps go to the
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
        weights = np.ones(len(y), dtype=int)
        if sample_weight is not None:
            given = as_scores(sample_weight, len(y), "sample_weight")
            if given.min() < 0 or given.max() == 0:
                raise ValueError("sample_weight must be 0 or more, and above 0 for some sample.")
            weights = np.maximum(whole_numbers(given), given > 0)
        self.questions_ = Questions.about(self.columns_)
        table = RankedTable(self.questions_.answers(X))
        self.nodes_, self.has_gaps_ = self.grow_on(table, y, weights[None]), table.has_gaps

    def grow_on(
        self, table: RankedTable, y: Array, weights: Array, lottery: Lottery | None = None
    ) -> Trees:
        """For ensembles: a tree with these settings for each row of whole-number weights."""
        check_choice("criterion", self.criterion, IMPURITIES)
        if self.max_depth is not None:
            check_number("max_depth, unless None,", self.max_depth, 1, whole=True)
        check_number("min_leaf", self.min_leaf, 1, whole=True)
        check_number("leaf_cost", self.leaf_cost, 0)
        trees = grow_classes(
            table, y, weights, self.criterion, self.max_depth, self.min_leaf, lottery
        )
        return prune(trees, self.criterion, self.leaf_cost) if self.leaf_cost else trees

    def predict_proba(self, X: Table) -> Array:
        """Each class's share of the training samples in the leaf that the sample reaches."""
        X = self._read(X)
        return self.nodes_.value[self.nodes_.leaves(self.questions_.answers(X))[0]].round(12)

    def rules(self) -> Rules:
        """A line for each leaf: its conditions, its class, and the samples that it rests on."""
        self._check_fitted()
        return Rules.of(self)

    def first_splits(self, n: int) -> Self:
        """This tree as it stood after n splits, if the most useful was always made next."""
        self._check_fitted()
        check_number("n", n, 0, whole=True)
        keep = np.zeros(len(self.nodes_.left), dtype=bool)
        keep[split_order(self.nodes_, self.criterion)[:n]] = True
        smaller = copy.copy(self)
        smaller.nodes_ = self.nodes_.cut(keep)
        return smaller

    @property
    def n_leaves_(self) -> int:
        return int(self.nodes_.is_leaf.sum())

    @property
    def depth_(self) -> int:
        return len(self.nodes_.levels()) - 1
