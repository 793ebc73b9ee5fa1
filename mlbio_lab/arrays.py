"""Imported by the `hwN_data.py` files that version 0.1.0 put in courses and students' folders."""

import numpy as np

Array = np.ndarray
