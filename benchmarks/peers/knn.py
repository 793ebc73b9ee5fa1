from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler

from .panels import classifier_panels


def draw(k: int, threshold: float, dataset: str, **_: object) -> None:
    curves = [("n_neighbors", range(1, 61), k)]
    classifier_panels(KNeighborsClassifier(k), dataset, threshold, MinMaxScaler(), curves=curves)
