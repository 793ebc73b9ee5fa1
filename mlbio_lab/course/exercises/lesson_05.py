"""Estimating performance."""

import numpy as np

from ...core.arrays import Array
from ..exercise import Function, Value

_PATIENTS = np.array([7, 7, 3, 9, 3, 7, 9, 4])


def _rows_of(patients: Array, held_out: int) -> tuple[Array, Array]:
    return np.flatnonzero(patients != held_out), np.flatnonzero(patients == held_out)


def _first_row_only(patients: Array, held_out: int) -> tuple[Array, Array]:
    test = np.flatnonzero(patients == held_out)[:1]
    return np.delete(np.arange(len(patients)), test), test


def _nested(inner: Array, outer: Array) -> float:
    return outer[np.arange(len(outer)), inner.argmax(axis=1)].mean()


EXERCISES = {
    "fits": Value(
        10 * (4 * 5 + 1),
        {
            "Each outer fold also refits its winner on its whole training set.": 200,
            "That is one outer fold. There are ten.": 21,
            "That is one outer fold's search. Add its refit, and repeat for all ten.": 20,
            "That is a plain search over k. Nesting runs a search inside each outer fold.": 40,
            "The final fit to all the data gives you a model, but is no part of the estimate.": 211,
            "Only the winner is refitted, not all four.": 240,
        },
    ),
    "error": Value(
        np.sqrt(0.9 * 0.1 / 25),
        {
            "That is the variance: take its square root.": 0.9 * 0.1 / 25,
            "Only the 25 test samples count: training samples are not trials.": 0.03,
            "The 75 were used for training. Divide by the 25 who were tested.": np.sqrt(0.09 / 75),
            "That is two standard errors, the half-width of a 95% interval. Give one.": 0.119,
            "That is the spread of a single call. Divide by the 25 under the root.": 0.3,
        },
        tolerance=0.002,
        remark="Two standard errors are 0.12: this test can hardly tell 0.8 from 0.95.",
    ),
    "patient": Function(
        _rows_of,
        [(_PATIENTS, 7), (_PATIENTS, 3), (_PATIENTS, 4)],
        {
            "The two are the wrong way round: training rows first.": (
                lambda patients, held_out: _rows_of(patients, held_out)[::-1]
            ),
            "You held out one row. The patient's other replicates are still in training.": (
                _first_row_only
            ),
            "np.where wraps its row numbers in a tuple. Add [0], or use np.flatnonzero.": (
                lambda patients, held_out: (
                    np.where(patients != held_out),
                    np.where(patients == held_out),
                )
            ),
            "Those are True/False masks. np.flatnonzero turns a mask into row numbers.": (
                lambda patients, held_out: (patients != held_out, patients == held_out)
            ),
        },
    ),
    "nested": Function(
        _nested,
        [
            (
                np.array([[0.8, 0.9, 0.7], [0.95, 0.85, 0.8], [0.7, 0.9, 0.92]]),
                np.array([[0.9, 0.7, 0.8], [0.6, 0.9, 0.7], [0.8, 0.85, 0.75]]),
            ),
            (np.array([[0.6, 0.7], [0.8, 0.75]]), np.array([[0.7, 0.5], [0.65, 0.8]])),
        ],
        {
            "Those are the winners' inner figures, which flatter. Report their outer ones.": (
                lambda inner, outer: inner.max(axis=1).mean()
            ),
            "You let each outer test set choose its own k. Choose with `inner`.": (
                lambda inner, outer: outer.max(axis=1).mean()
            ),
            "You chose the k with the best outer mean, so the test sets made the choice.": (
                lambda inner, outer: outer.mean(axis=0).max()
            ),
            "Each fold must choose alone: the other folds' searches saw its test samples.": (
                lambda inner, outer: outer[:, inner.mean(axis=0).argmax()].mean()
            ),
        },
        remark="One set of samples chooses, and another judges.",
    ),
}
