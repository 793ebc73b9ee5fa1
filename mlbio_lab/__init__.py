"""Classification for biologists: a small library, written to be read."""

from . import datasets
from .core.estimator import clone
from .evaluation import metrics
from .evaluation.cross_validation import cross_validate
from .evaluation.dimensions import edge_length, nearest_and_farthest
from .evaluation.gene_ranking import network_auc, rank_candidates
from .evaluation.learning import learning_curve
from .evaluation.scores import positive_scores
from .evaluation.splitters import Bootstrap, Holdout, LeaveOneOut, StratifiedKFold
from .evaluation.tuning import Tuned
from .features.counts import NormaliseCounts
from .features.imputer import Imputer
from .features.one_hot import OneHotEncoder
from .features.pca import PCA
from .features.pipeline import Pipeline
from .features.scaling import MinMaxScaler, StandardScaler
from .features.selection import SelectByT
from .models import kernels
from .models.adaboost import AdaBoost
from .models.bagging import Bagging
from .models.fisher import FisherDiscriminant, fisher_criterion
from .models.forest import RandomForest
from .models.genetic import SelectByGA
from .models.gradient_boosting import GradientBoosting
from .models.graph import diffusion_kernel, laplacian, laplacian_kernel
from .models.impurity import entropy, gini
from .models.knn import KNN
from .models.lda import LDA
from .models.logistic import LogisticRegression
from .models.logistic_path import coefficient_path
from .models.majority import majority_accuracy, right_votes
from .models.naive_bayes import NaiveBayes
from .models.neural_network import NeuralNetwork
from .models.propagation import neighbour_vote, propagate, reached
from .models.rote import RoteLearner
from .models.svm import SVM
from .models.tree import DecisionTree
from .models.vote import Vote
from .study.compare import compare

# These two bring matplotlib and ipywidgets, so they load at first use.
lazy from . import explore as explore
lazy from . import plots as plots

__all__ = [
    "AdaBoost",
    "Bagging",
    "Bootstrap",
    "DecisionTree",
    "FisherDiscriminant",
    "GradientBoosting",
    "Holdout",
    "Imputer",
    "KNN",
    "LDA",
    "LeaveOneOut",
    "LogisticRegression",
    "MinMaxScaler",
    "NaiveBayes",
    "NeuralNetwork",
    "NormaliseCounts",
    "OneHotEncoder",
    "PCA",
    "Pipeline",
    "RandomForest",
    "RoteLearner",
    "SVM",
    "SelectByGA",
    "SelectByT",
    "StandardScaler",
    "StratifiedKFold",
    "Tuned",
    "Vote",
    "clone",
    "coefficient_path",
    "compare",
    "cross_validate",
    "datasets",
    "diffusion_kernel",
    "edge_length",
    "entropy",
    "fisher_criterion",
    "gini",
    "kernels",
    "laplacian",
    "laplacian_kernel",
    "learning_curve",
    "majority_accuracy",
    "metrics",
    "nearest_and_farthest",
    "neighbour_vote",
    "network_auc",
    "positive_scores",
    "propagate",
    "rank_candidates",
    "reached",
    "right_votes",
]
