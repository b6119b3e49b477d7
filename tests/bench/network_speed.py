"""Prints the median milliseconds of Hugging Face transformers' SAM 2.1 encoder.

seedcut-bench runs this, and writes the device and the number of threads to it. The input is
already resized and on the device, and the result stays there.
"""

import importlib.util
import os
import sys
import time
from pathlib import Path
from statistics import median

SKIPPED = 77


def main() -> None:
    if not all(map(importlib.util.find_spec, ("torch", "transformers"))):
        print("skipped: the peer needs PyTorch and transformers in the Python that PYTHON names")
        sys.exit(SKIPPED)
    import sam_reference
    import torch

    device, threads = sys.stdin.read().split()
    on_gpu = device == "cuda"
    kind = torch.bfloat16 if on_gpu else torch.float32
    if not on_gpu:
        torch.set_num_threads(int(threads))
    model = sam_reference.load_model(Path(os.environ["SEEDCUT_MODEL_DIR"])).to(device, kind)
    pixels = sam_reference.squash(sam_reference.paint(1301, 707)).to(device, kind)

    warm_ups, runs = (10, 50) if on_gpu else (1, 5)
    times = []
    with torch.inference_mode():
        for _ in range(warm_ups + runs):
            start = time.perf_counter()
            model.get_image_embeddings(pixels)
            if on_gpu:
                torch.cuda.synchronize()
            times.append(1000 * (time.perf_counter() - start))
    print(median(times[warm_ups:]))


if __name__ == "__main__":
    main()
