"""An observation as a picture: the deck, with a row for each suit, and each card coloured by where it is."""

import numpy as np
from numpy.typing import NDArray

from .layout import FIELDS, Observation

_RANKS = """
### ### ### ### #.# ### #.# .#.
..# #.# #.# .#. #.# #.# #.# #.#
.#. ### ### .#. #.# #.# ##. ###
.#. #.# ..# .#. #.# #.# #.# #.#
.#. ### ### .#. ### ### #.# #.#
"""
_GLYPHS = np.array([[list(word) for word in line.split()] for line in _RANKS.split("\n")[1:-1]]) == "#"
_INKS = [(200, 30, 40), (30, 120, 50), (110, 70, 30), (190, 130, 0)]
_FELT = (20, 70, 50)
_HIDDEN = (45, 95, 75)
_PAPERS = {
    "pile": (140, 150, 145),
    "hand": (215, 215, 215),
    "playable": (255, 255, 255),
    "top": (170, 215, 255),
}
_SCALE = 8


def picture_of(observation: Observation) -> NDArray[np.uint8]:
    picture = np.full((4 * 8 + 2, 8 * 6 + 2, 3), _FELT, np.uint8)
    for card in range(32):
        suit, rank = divmod(card, 8)
        tile = picture[1 + 8 * suit :, 1 + 6 * rank :][:7, :5]
        tile[:] = _HIDDEN
        for field, paper in _PAPERS.items():
            if observation[FIELDS[field]][card]:
                tile[:] = paper
                tile[1:-1, 1:-1][_GLYPHS[:, rank]] = _INKS[suit]
    return picture.repeat(_SCALE, 0).repeat(_SCALE, 1)
