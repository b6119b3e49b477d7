"""Find Similar on micrographs of nuclei, beside Otsu's threshold with a watershed."""

import tempfile
from pathlib import Path
from statistics import mean

import numpy as np
import peers
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from skimage import feature, filters, segmentation

LEAST_F1 = 0.78

Labels = NDArray[np.int64]


def read_labels(path: Path) -> Labels:
    return np.asarray(Image.open(path), np.int64)


def f1(found: Labels, truth: Labels) -> float:
    """Two objects match at an IoU over one half, which no other two of them can."""
    shared = np.zeros((found.max() + 1, truth.max() + 1))
    np.add.at(shared, (found, truth), 1)
    ours, theirs = shared.sum(1), shared.sum(0)
    matches = (3 * shared > ours[:, None] + theirs)[1:, 1:].sum()
    return float(2 * matches / (np.count_nonzero(ours[1:]) + np.count_nonzero(theirs[1:])))


def seedcut(bench: peers.Bench, image: Path) -> Labels:
    with tempfile.TemporaryDirectory() as folder:
        labels, seeds = Path(folder, "labels.png"), image.parents[1] / "seeds" / image.name
        bench.seedcut(image, "--seeds", seeds, "--find-similar", "--labels", labels)
        return read_labels(labels)


def otsu_watershed(image: Path, truth: Labels) -> Labels:
    """It is told the true median radius, and whether the nuclei are dark."""
    grey = np.asarray(Image.open(image).convert("L"), float)
    grey *= np.sign(grey[truth > 0].mean() - grey[truth == 0].mean())
    radius = np.sqrt(np.median(np.bincount(truth.ravel())[1:]) / np.pi)
    smooth = ndimage.gaussian_filter(grey, 1)
    mask = ndimage.binary_fill_holes(smooth > filters.threshold_otsu(smooth))
    depth = ndimage.gaussian_filter(ndimage.distance_transform_edt(mask), 1)
    peaks = feature.peak_local_max(depth, int(radius), labels=mask, exclude_border=False)
    markers = np.zeros_like(truth)
    markers[tuple(peaks.T)] = 1 + np.arange(len(peaks))
    labels = np.asarray(segmentation.watershed(-depth, markers, mask=mask), np.int64)
    return np.where(np.bincount(labels.ravel())[labels] < 0.15 * np.pi * radius**2, 0, labels)


def main() -> None:
    bench = peers.start(__doc__)
    ours, theirs = [], []

    print(f"{'F1':20} {'nuclei':>7} {'found':>7} {'Seedcut':>8} {'Otsu':>8}")
    for image in sorted(bench.data.glob("cells/images/*.png")):
        truth, found = read_labels(image.parents[1] / "truth" / image.name), seedcut(bench, image)
        ours.append(f1(found, truth))
        theirs.append(f1(otsu_watershed(image, truth), truth))
        print(f"{image.stem:20} {truth.max():7} {found.max():7} {ours[-1]:8.3f} {theirs[-1]:8.3f}")
    print(f"{'mean':36} {mean(ours):8.3f} {mean(theirs):8.3f}")
    bench.require(mean(ours) >= LEAST_F1, f"a mean F1 of {LEAST_F1}")
    bench.finish()


if __name__ == "__main__":
    main()
