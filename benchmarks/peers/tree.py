from sklearn.dummy import DummyClassifier
from sklearn.preprocessing import FunctionTransformer
from sklearn.tree import DecisionTreeClassifier, plot_tree

from .panels import classifier_panels, points_of


def draw(
    splits: int, criterion: str, min_leaf: int, threshold: float, dataset: str, **_: object
) -> None:
    model = DecisionTreeClassifier(
        criterion=criterion, min_samples_leaf=min_leaf, max_leaf_nodes=splits + 1
    )
    axes, fitted, _grid = classifier_panels(
        model if splits else DummyClassifier(),
        dataset,
        threshold,
        FunctionTransformer(),
        side=True,
        roc=False,
    )
    axes[1].set_axis_off()
    if splits:
        names = list(points_of(dataset).plane.names)
        plot_tree(fitted[-1], feature_names=names, impurity=False, fontsize=8, ax=axes[1])
