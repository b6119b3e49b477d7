"""The learned guide beside the network alone, the color guide and OpenCV's grabCut."""

import os
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean
from typing import TypeVar

import cut_quality
import cv2
import numpy as np
import peers
import prompted
from cut_quality import IGNORED, OBJECT, Mask, Plane, overlap
from numpy.typing import NDArray
from PIL import Image
from prompted import Method, Objects, Prompts

BAND = 3
VOID = 255
NEAR = 0.05  # of the longer side
STUDIED_CORRECTIONS = 3

Found = TypeVar("Found")


@dataclass
class Case:
    image: Path
    truths: list[Plane]
    objects: Objects


def measure_depth(mask: Mask) -> NDArray[np.float32]:
    """The distance to the nearest pixel outside. Beyond the frame there is none."""
    return np.asarray(
        cv2.distanceTransform(mask.astype(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    )


def band_overlap(mask: Mask, truth: Plane) -> float:
    """Boundary IoU: that of the masks' pixels within BAND of their own outlines."""
    ours, true = (m & (measure_depth(m) <= BAND) for m in (mask & (truth != IGNORED), truth == 255))
    return float((ours & true).sum() / (ours | true).sum())


def trimap_overlap(mask: Mask, truth: Plane) -> float:
    """The IoU of the pixels within BAND of the true outline."""
    depth = measure_depth(truth == 255) + measure_depth(truth == 0)
    return overlap(mask, np.where(depth <= BAND, truth, IGNORED).astype(np.uint8))


def click(truth: Plane) -> Prompts:
    seeds = np.zeros_like(truth)
    seeds.flat[measure_depth(np.pad(truth == 255, 1))[1:-1, 1:-1].argmax()] = OBJECT
    return Prompts(np.zeros_like(truth)).add(seeds)


def box(truth: Plane) -> Prompts:
    x, y, width, height = cv2.boundingRect((truth == 255).astype(np.uint8))
    return Prompts(np.zeros_like(truth), (x, y, x + width, y + height))


def read_objects(image: Path) -> Case:
    ids = np.asarray(Image.open(image.parents[1] / "truth" / f"{image.stem}.png"))
    truths = [
        np.where(ids == VOID, IGNORED, 255 * (ids == number)).astype(np.uint8)
        for number in np.setdiff1d(ids, [0, VOID])
    ]
    return Case(image, truths, tuple(map(box, truths)))


def read_cases(data: Path) -> dict[str, list[Case]]:
    photos = cut_quality.cases(data, "scribbles")
    return {
        "scribbles": [Case(image, [truth], (Prompts(seeds),)) for image, seeds, truth in photos],
        "one by one": [
            Case(image, [truth], (Prompts(np.zeros_like(seeds)).add(seeds),))
            for image, seeds, truth in photos
        ],
        "click": [Case(image, [truth], (click(truth),)) for image, _, truth in photos],
        "box": [Case(image, [truth], (box(truth),)) for image, _, truth in photos],
        "objects": [read_objects(image) for image in sorted((data / "objects/images").iterdir())],
    }


def each(work: Callable[[Case], Found], cases: list[Case]) -> list[Found]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, cases))


def pair(method: Method, cases: list[Case]) -> list[tuple[Mask, Plane]]:
    masks = each(lambda case: method(case.image, case.objects), cases)
    return [
        found
        for own, case in zip(masks, cases, strict=True)
        for found in zip(own, case.truths, strict=True)
    ]


def find_correction(mask: Mask, truth: Plane) -> Plane:
    disc = np.zeros_like(truth)
    cut_quality.correct(disc, mask, truth)
    return disc


def count_corrections(method: Method, case: Case) -> int:
    (prompts,), (truth,) = case.objects, case.truths
    for corrections in range(cut_quality.MAX_CORRECTIONS):
        (mask,) = method(case.image, (prompts,))
        if overlap(mask, truth) >= cut_quality.GOOD_ENOUGH:
            return corrections
        prompts = prompts.add(find_correction(mask, truth))
    return cut_quality.MAX_CORRECTIONS


def score(name: str, method: Method, cases: dict[str, list[Case]]) -> dict[str, float]:
    pairs = {kind: pair(method, group) for kind, group in cases.items()}
    scores = {kind: mean(overlap(*found) for found in group) for kind, group in pairs.items()}
    for kind, measure in (("band", band_overlap), ("trimap", trimap_overlap)):
        scores[kind] = mean(measure(*found) for found in pairs["scribbles"])
    scores["corrections"] = mean(each(partial(count_corrections, method), cases["scribbles"]))
    print(f"{name:16}", *(f"{value:11.3f}" for value in scores.values()), flush=True)
    return scores


@dataclass
class Effect:
    """What one correction does."""

    obeyed: bool
    mended: float  # the share of the error that it was drawn in
    strayed: float  # what changed away from that error, as a share of the object
    overlap: float


def measure_effect(before: Mask, after: Mask, disc: Plane, truth: Plane) -> Effect:
    inside, drawn = truth == 255, disc > 0
    wrong = (before != inside) & (truth == (255 if OBJECT in disc else 0))
    _, errors = cv2.connectedComponents(wrong.astype(np.uint8))
    error = np.isin(errors, errors[drawn & wrong])
    away = measure_depth(~(error | drawn)) > NEAR * max(truth.shape)
    return Effect(
        bool((after == inside)[drawn].all()),
        float((after == inside)[error].mean()),
        float(((after != before) & away).sum() / inside.sum()),
        overlap(after, truth),
    )


def follow_corrections(method: Method, case: Case) -> list[Effect]:
    (prompts,), (truth,) = case.objects, case.truths
    (before,), effects = method(case.image, case.objects), []
    for _ in range(STUDIED_CORRECTIONS):
        if overlap(before, truth) == 1:
            break
        disc = find_correction(before, truth)
        prompts = prompts.add(disc)
        (after,) = method(case.image, (prompts,))
        effects.append(measure_effect(before, after, disc, truth))
        before = after
    return effects


def study_corrections(name: str, method: Method, cases: list[Case]) -> list[Effect]:
    series = each(partial(follow_corrections, method), cases)
    effects = [effect for one in series for effect in one]
    strays = [effect.strayed for effect in effects]
    print(
        f"{len(effects)} corrections after {name}: {sum(e.obeyed for e in effects)} obeyed,",
        f"{mean(e.mended for e in effects):.0%} of their errors mended;",
        f"far from those {mean(strays):.2%} of the object changed, and at most {max(strays):.1%};",
        f"IoU {mean(one[-1].overlap if one else 1 for one in series):.3f} in the end",
        flush=True,
    )
    return effects


def compare(bench: peers.Bench) -> None:
    cases = read_cases(bench.data)
    sam = prompted.Seedcut(bench, "sam")
    if not bench.with_peers:
        del cases["one by one"]

    titles = (*cases, "band", "trimap", "corrections")
    print(f"{'mean IoU':16}", *(f"{title:>11}" for title in titles))
    ours = score("Learned guide", sam.labels, cases)
    band_alone = mean(band_overlap(*found) for found in pair(sam.logits, cases["scribbles"]))
    for kind, least in (("scribbles", 0.91), ("click", 0.85), ("box", 0.96), ("objects", 0.89)):
        bench.require(ours[kind] >= least, f"IoU {least} for {kind}")
    bench.require(ours["corrections"] <= 0.4, "at most 0.4 corrections")
    bench.require(ours["band"] >= band_alone + 0.04, f"band IoU 0.04 over {band_alone:.3f}")
    if not bench.with_peers:
        return

    score("Network alone", sam.logits, cases)
    score("Color guide", prompted.Seedcut(bench, "colors").labels, cases)
    effects = study_corrections("a click", sam.labels, cases["click"])
    bench.require(all(effect.obeyed for effect in effects), "every correction obeyed")
    bench.require(mean(effect.strayed for effect in effects) <= 0.01, "local corrections")
    score("grabCut", prompted.grabcut, cases)


def main() -> None:
    bench = peers.start(__doc__)
    if not Path(os.environ.get("SEEDCUT_MODEL_DIR", ""), "model.safetensors").exists():
        print("skipped: SEEDCUT_MODEL_DIR holds no model")
        sys.exit(peers.SKIPPED)
    with tempfile.TemporaryDirectory() as cache:
        # The photos run side by side, a core each.
        os.environ.update(XDG_CACHE_HOME=cache, SEEDCUT_THREADS="1")
        compare(bench)
    bench.finish()


if __name__ == "__main__":
    main()
