"""Read a classifier's picture as a viewer would."""

import numpy as np
from driving import pixels

from mlbio_lab.plots.landscape import SHADES
from mlbio_lab.plots.lettering import Words


def tint_at(explorer, xy):
    return tint_in(pixels(explorer), explorer.figure.axes[0], xy)


def tint_in(image, ax, xy):
    """0 or 1 for the class whose shades lie all round each place; -1 near a line or a marker."""
    column, row = ax.transData.transform(xy).astype(int).T
    patch = [image[len(image) - 1 - row + i, column + j] for i in (-1, 0, 1) for j in (-1, 0, 1)]
    apart = np.abs(np.array(patch, int)[..., None, None, :3] - SHADES[..., :3]).max(axis=-1)
    return np.select((apart < 6).any(axis=-1).all(axis=0).T, [0, 1], -1)


def words_on(ax):
    return [artist.text for artist in ax.artists if isinstance(artist, Words)]
