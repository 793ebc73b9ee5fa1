"""Neural networks."""

from typing import Any

import numpy as np
from scipy.special import expit

from ...core.arrays import Labels, Table
from ...datasets import breast_cancer
from ...evaluation.cross_validation import cross_validate
from ...features.scaling import StandardScaler
from ...models.knn import KNN
from ...models.neural_network import NeuralNetwork
from ..exercise import Function, Value
from ..method import Method
from ..questions import Question, Quiz

_NETWORK = (
    np.array([[1.0, -2], [0.5, 1], [-1, 0.3]]),
    np.array([0.5, -1, 0.2]),
    np.array([2.0, -1, 0.5]),
    -0.4,
)


def _small(start: int = 0) -> NeuralNetwork:
    return NeuralNetwork(3, steps=10, random_state=start)


def _accuracy(model: Any, X: Table, y: Labels) -> float:
    return cross_validate(model, X, y, "malignant", folds=5).accuracy


EXERCISES = {
    "count": Value(
        1291,
        {
            "Those are the weights into the units. Add the intercepts and the output.": 1270,
            "Eleven are missing: both the units and the output have weights and intercepts.": 1280,
            "Each unit has an intercept of its own.": 1281,
            "The output has an intercept too.": 1290,
        },
        wrong=[1292, 1301, 1302, 138, 1408],
        hint="Each unit has a weight for every feature, and an intercept. The output has a "
        "weight for every unit, and an intercept.",
        solution="parameters = 10 * (127 + 1) + 10 + 1",
        remark="The Alzheimer's panel has 333 people, so there is plenty of room to overfit.",
    ),
    "forward": Function(
        lambda x, W, a, v, b: expit(v @ expit(W @ x + a) + b),
        [(np.array(x), *_NETWORK) for x in ([1.0, 0.5], [-1.0, 2])],
        {
            "That is f, the log-odds. One more sigmoid makes it a probability.": (
                lambda x, W, a, v, b: v @ expit(W @ x + a) + b
            ),
            "Without a sigmoid in the hidden units, the network is only a linear classifier.": (
                lambda x, W, a, v, b: expit(v @ (W @ x + a) + b)
            ),
            "You left out the units' intercepts, a.": (
                lambda x, W, a, v, b: expit(v @ expit(W @ x) + b)
            ),
            "You left out the output's intercept, b.": (
                lambda x, W, a, v, b: expit(v @ expit(W @ x + a))
            ),
        },
        wrong=[
            lambda x, W, a, v, b: expit(v @ (expit(W @ x) + a) + b),
            lambda x, W, a, v, b: expit(v @ expit(W @ x + a)) + b,
            lambda x, W, a, v, b: expit(v @ (expit(W @ x + a) + b)),
            lambda x, W, a, v, b: expit(expit(W @ x + a).sum() + b),
            lambda x, W, a, v, b: expit(v @ (W @ x + a > 0) + b),
            lambda x, W, a, v, b: expit(-v @ expit(W @ x + a) - b),
        ],
        hint="`W @ x + a` is what the units receive. The sigmoid is needed twice.",
        solution="""
            def probability(x, W, a, v, b):
                h = sigmoid(W @ x + a)
                return sigmoid(v @ h + b)
        """,
    ),
    "slope": Value(
        -1.152,
        {
            "Check the sign: the error is the probability minus the truth, 0.2 - 1.": 1.152,
            "The sample is positive, so its truth is 1 and the error is 0.2 - 1.": 0.288,
            "That is the slope along v. Carry on back through the unit.": -0.48,
            "You left out v, the unit's say in the output.": -0.384,
            "The sigmoid's slope is h (1 - h), not h.": -2.88,
            "You left out the sigmoid's slope, h (1 - h).": -4.8,
            "That is the slope along the unit's intercept. Multiply by the feature.": -0.576,
        },
        wrong=[-0.8 * 3 * 0.4 * 2, -0.8 * 3 * 0.2 * 0.8 * 2, 3 * 0.24 * 2, -0.8],
        hint="Multiply the four links of the chain. The error is the probability minus the truth.",
        solution="slope = (0.2 - 1) * 3 * 0.6 * (1 - 0.6) * 2",
        remark="The slope is negative, so a step downhill raises this weight.",
    ),
    "biopsies": Method(
        breast_cancer,
        "accuracy",
        needs={"Use a neural network.": ("NeuralNetwork", "MLPClassifier")},
        splits=5,
        at_least=0.94,
        compares=True,  # several starts on the same folds
        mistakes={
            "training data": lambda X, y: _small().fit(X, y).score(X, y),
            "StandardScaler was": (
                lambda X, y: _accuracy(_small(), StandardScaler().fit_transform(X), y)
            ),
            "Use a neural network": lambda X, y: _accuracy(KNN(), X, y),
            "on its test samples is": lambda X, y: max(
                _accuracy(_small(start), X, y) for start in range(3)
            ),
        },
        hint="Loop over `range(3)`. Give each number to `NeuralNetwork` as its `random_state`, "
        "collect the three cross-validated accuracies in a list, and return their mean.",
        solution="""
            def network_accuracy(X, y):
                accuracies = []
                for start in range(3):
                    network = NeuralNetwork(5, decay=0.3, steps=30, random_state=start)
                    result = cross_validate(network, X, y, positive="malignant", folds=5)
                    accuracies.append(result.accuracy)
                return np.mean(accuracies)
        """,
        remark="Logistic regression with a penalty gets about 0.98 on these biopsies (lesson 06). "
        "Has the hidden layer earned its place?",
    ),
}

_RECAP = [
    Question(
        "In a logistic regression on z-scores, a gene known to rise in the disease gets a "
        "negative weight. Several other genes of its pathway are in the model. What follows?",
        {
            "The gene protects against the disease.": (
                "No. A weight is not an effect, least of all among correlated features."
            ),
            "Little: correlated features can trade weight with each other.": (
                "Yes. A weight says what a feature adds once the others are known (lesson 06)."
            ),
            "The labels have been swapped.": "No. That would turn every weight round.",
        },
    ),
    Question(
        "You have 40 patients and 5,000 genes, and want a test that measures only a dozen. "
        "What do you fit?",
        {
            "Logistic regression with an L1 penalty.": (
                "Yes. L1 sets most weights to exactly 0. Expect the list to change with the "
                "patients (lesson 07)."
            ),
            "Logistic regression with an L2 penalty.": (
                "No. L2 shrinks every weight, but still needs all 5,000 genes."
            ),
            "Logistic regression with no penalty.": (
                "No. So many genes can separate any labels, and the weights grow without limit."
            ),
        },
    ),
    Question(
        "You delete a training sample that lies far on its own side of an SVM's margin, and fit "
        "again. What happens to the boundary?",
        {
            "It moves towards the gap left by the sample.": (
                "No. LDA's would shift, since it uses the class means."
            ),
            "The margin widens.": "No. Only samples on or inside the margin hold it in.",
            "Nothing.": "Yes. The support vectors alone decide the boundary (lesson 08).",
        },
    ),
    Question(
        "An RBF SVM is right on every training sample, and calls nearly all new ones negative. "
        "What do you try first?",
        {
            "A larger C.": "No. That presses it to fit the training set harder still.",
            "A wider kernel.": (
                "Yes. With a narrow one, a new sample resembles nothing that it has seen "
                "(lesson 09)."
            ),
            "A narrower kernel.": "No. It is already close to a rote learner.",
        },
    ),
    Question(
        "A leaf of a full-grown tree holds two patients, both ill. A new patient lands in it. "
        "How sure should you be that she is ill?",
        {
            "Certain: the leaf is pure.": "No. A full-grown tree makes pure leaves even of noise.",
            "Fairly sure, if the tree's training accuracy is 1.": (
                "No. Growing until the leaves are pure is what makes it 1."
            ),
            "Not very.": (
                "Yes. The tree searched until it found those two. Prune it, and judge it on "
                "held-out patients (lesson 10)."
            ),
        },
    ),
    Question(
        "One deep tree changes completely whenever a few patients are added, and predicts "
        "poorly. Which remedy suits that fault?",
        {
            "Average many such trees, grown on bootstrap samples.": (
                "Yes. The fault is variance, and averaging reduces it (lesson 11)."
            ),
            "Scale the features.": "No. A tree uses only the order of a feature's values.",
            "Let it grow deeper.": "No. That lowers bias, and raises the variance further.",
        },
    ),
    Question(
        "Which of these changes makes a model follow its training set more closely?",
        {
            "Raising λ in logistic regression.": "No. A stronger penalty holds the weights back.",
            "Raising C in an SVM.": (
                "Yes. C is the price of slack, so it runs the opposite way to λ and to decay."
            ),
            "Raising a network's weight decay.": "No. Weight decay is an L2 penalty.",
        },
    ),
    Question(
        "On 200 patients and the same folds, a network has an AUC of 0.89, a forest 0.88 and "
        "logistic regression 0.88. Which do you take to the clinicians?",
        {
            "The network, since it won.": (
                "No. Other folds, or another start, could easily reverse a lead of 0.01."
            ),
            "None, until more seeds have given a clear winner.": (
                "No. Try enough seeds and one will win by luck."
            ),
            "Logistic regression.": (
                "Yes. When the evidence cannot tell models apart, take the one that can be read."
            ),
        },
    ),
]

QUESTIONS = {
    "no_sigmoid": Question(
        "You remove the sigmoid from each of 100 hidden units, so that each gives just its "
        "weighted sum. Which boundaries can the network draw?",
        {
            "Only straight ones.": (
                "Yes. A weighted sum of weighted sums is one more weighted sum."
            ),
            "Any made of up to 100 straight pieces.": (
                "No. A corner needs a unit that behaves differently on the two sides of its line."
            ),
            "The same as before, after more steps.": (
                "No. More steps cannot reach a shape that the formula is unable to express."
            ),
        },
    ),
    "one_unit": Question(
        "Two networks trained on the same data are equally accurate, but unit 3 responds to "
        "different genes in each. What should you conclude?",
        {
            "One of them has not finished training.": (
                "No. Both may be at the bottom of a valley. Even swapping two units leaves f as "
                "it was."
            ),
            "One unit's weights mean little alone.": (
                "Yes. Many different sets of units add up to nearly the same f. Trust only what "
                "survives a change of start."
            ),
            "Two separate pathways lead to the disease.": (
                "No. That would be reading biology into a random start."
            ),
        },
    ),
    "recap": Quiz(_RECAP),
}
