"""Label a gene with a click, and watch the label spread through its network."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Array
from ..datasets.network import Network, protein_network
from ..models.propagation import neighbour_vote, node_labels, propagate
from ..plots.gene_map import draw_genes, frame_gene_map, name_boxes
from ..plots.network_layout import lay_out, place_names
from ..plots.picture import Picture
from .engine.controls import choice, log_slider
from .engine.explorer import Explorer
from .engine.pointer import Pointer

# Proteins of autophagy and of apoptosis, and three of mismatch repair that touch neither.
GENES = """ULK1 ATG13 ATG101 RB1CC1 BECN1 ATG14 PIK3C3 UVRAG AMBRA1 WIPI2 ATG16L1 ATG5 ATG12 ATG7
ATG3 BCL2 BCL2L1 MCL1 BAX BAK1 BID CYCS APAF1 CASP9 CASP3 CASP8 FADD MLH1 MSH2 PMS2"""
TOOLS = {"label ▲": 1, "label ●": -1, "unlabel": 0}
MOST_GENES = 60  # for their names to be legible


def network(
    graph: Network | None = None, labels: Mapping[Any, int] | None = None, **first: Any
) -> Explorer:
    """Controls: lam, method. `labels` gives genes their first +1 or -1; a click gives more."""
    if graph is None:
        graph, labels = _built_in(), {"ULK1": 1, "CASP3": -1} if labels is None else labels
    if not isinstance(graph, Network) or len(graph.genes) > MOST_GENES:
        raise ValueError(f"Give a Network of at most {MOST_GENES} genes: use .subnetwork(genes).")
    genes, W, xy = graph.genes, graph.W, lay_out(graph.W)
    sizes = name_boxes(genes)
    at = place_names(W, xy, sizes)
    opening = np.zeros(len(genes))
    if given := dict({} if labels is None else labels):
        opening[graph.rows(given)] = node_labels(list(given.values()), len(given))

    def frame(figure: Picture) -> Axes:
        return frame_gene_map(figure, genes, W, xy, at)

    def draw(axes: Axes, y: Array, lam: float, method: str) -> dict[str, Any]:
        if method == "propagation":
            f = propagate(W, y, lam, unlabelled=0)
            score = f / (np.abs(f).max() or 1)  # from -1 to 1, whatever lambda is
        else:
            score = np.where(W @ np.abs(y) > 0, 2 * neighbour_vote(W, y) - 1, 0)
        score = score.round(12)
        draw_genes(axes, xy, y, score)
        free = score[y == 0]
        best = [i for i in np.argsort(-score, kind="stable") if y[i] == 0 and score[i] > 0][:4]
        listed = ", ".join(f"{genes[i]} {score[i]:.3f}" for i in best)
        return {
            "labelled": np.count_nonzero(y),
            "lean_positive": np.sum(free > 0),
            "lean_negative": np.sum(free < 0),
            "no_verdict": np.sum(free == 0),
            "best_score": score[best[0]] if best else np.nan,
            "candidates": f"Best candidates: {listed or 'none'}",
        }

    def pointer(event: Pointer, y: Array, tool: str) -> dict[str, Any] | None:
        if event.kind != "down" or event.panel != 0:
            return None
        (named,) = np.nonzero((np.abs(event.xy - at) <= sizes / 2).all(axis=1))
        row = named[0] if len(named) else event.nearest(xy)
        return None if row is None else {"y": np.where(np.arange(len(y)) == row, TOOLS[tool], y)}

    return Explorer(
        {
            "lam": log_slider(0.01, 100, 1, label="λ"),
            "method": choice(["propagation", "neighbour voting"]),
        },
        frame=frame,
        draw=[draw],
        pointer=pointer,
        reach=lambda: xy,
        height=470,
        state={"y": opening},
        tools={"tool": choice(TOOLS, label="click to")},
        enabled={"lam": lambda method: method == "propagation"},
        first=first,
        alt="A network of named genes, each coloured by the labels that have spread to it.",
    )


@cache
def _built_in() -> Network:
    return protein_network().subnetwork(GENES.split())
