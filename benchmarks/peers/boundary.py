from sklearn.linear_model import LogisticRegression

from .panels import classifier_panels


def draw(l2: float, threshold: float, dataset: str, **_: object) -> None:
    classifier_panels(LogisticRegression(alpha=2 * l2), dataset, threshold)
