"""Synthetic micrographs whose nuclei are known."""

import csv

import numpy as np
import tifffile
from fixtures import ScratchTest
from scipy import ndimage

WIDTH, HEIGHT = 320, 240
RADIUS = 9
SINGLES = [(30 + 43 * column, 30 + 45 * row) for row in range(3) for column in range(7)]
PAIRS = [(60, 190), (76, 190), (200, 185), (211, 197)]
ON_BORDER = (316, 200)
CENTRES = [*SINGLES, *PAIRS, ON_BORDER]
EXAMPLES = [SINGLES[1], SINGLES[10], SINGLES[19]]
CLICKS = " ".join(f"--click {x},{y}" for x, y in EXAMPLES)


def nuclei(centres=CENTRES, radius=RADIUS):
    """From 0 on the ground to 1 in a nucleus."""
    rows, columns = np.indices((HEIGHT, WIDTH))
    discs = [np.hypot(columns - x, rows - y) <= radius for x, y in centres]
    return ndimage.gaussian_filter(np.any(discs, axis=0).astype(float), 1)


def glow(cover, ground=400, contrast=1500, seed=0):
    noise = np.random.default_rng(seed).normal(0, 60, cover.shape)
    return (ground + contrast * cover + noise).clip(0, 65535).astype(np.uint16)


class CellTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.save("cells.png", glow(nuclei()))

    def save_stack(self):
        """Page N lacks the last N - 1 singles. The second channel is 1000 N, with a bright band."""
        second = np.zeros((HEIGHT, WIDTH), np.uint16)
        second[:50] = 5000
        pages = [
            [glow(nuclei(SINGLES[: len(SINGLES) - page]), seed=page), second + 1000 * (page + 1)]
            for page in range(3)
        ]
        tifffile.imwrite(
            self.folder / "stack.tif",
            np.array(pages),
            imagej=True,
            resolution=(2, 2),
            metadata={"axes": "TCYX", "unit": "micron"},
        )

    def table(self, name="table.csv"):
        with open(self.folder / name, encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def assert_one_object_each(self, labels, centres):
        found = [labels[y, x] for x, y in centres]
        self.assertEqual(sorted(found), list(np.unique(labels)[1:]))
