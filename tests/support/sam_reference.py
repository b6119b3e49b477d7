"""Records what Hugging Face transformers makes of a picture and some prompts.

sam_reference.py MODEL_FOLDER OUTPUT_FOLDER [STEP]

Every STEPth value is kept. The output is for test-sam-reference, which paints the same picture.
"""

import sys
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from transformers import Sam2Config, Sam2Model

SIDE = 1024
DEFAULT_STEP = 331  # a prime, so that it meets every channel and column
MEAN = torch.tensor([0.485, 0.456, 0.406]).view(3, 1, 1)
DEVIATION = torch.tensor([0.229, 0.224, 0.225]).view(3, 1, 1)
HIERA_SMALL = {"blocks_per_stage": [1, 2, 11, 2], "global_attention_blocks": [7, 10, 13]}

# Rows of x and y, as shares of the sides, and the kind: 0 background, 1 object, 2 and 3 a box.
PROMPTS = {
    "click": [[0.3, 0.55, 1]],
    "clicks": [[0.3, 0.55, 1], [0.36, 0.4, 1], [0.7, 0.4, 0]],
    "box": [[0.58, 0.2, 2], [0.87, 0.72, 3]],
    "refinement": [[0.3, 0.55, 1], [0.9, 0.9, 0], [0.1, 0.2, 2], [0.5, 0.9, 3]],
}


def load_model(folder: Path) -> Sam2Model:
    weights = load_file(folder / "model.safetensors")
    is_small = "vision_encoder.backbone.blocks.15.attn.qkv.weight" in weights
    backbone = {"model_type": "sam2_hiera_det_model", **(HIERA_SMALL if is_small else {})}
    model = Sam2Model(Sam2Config(vision_config={"backbone_config": backbone}))
    model.load_state_dict({name: weights[name] for name in model.state_dict()})
    model.mask_decoder.dynamic_multimask_via_stability = False
    model.eval()
    return model


def paint(width: int, height: int) -> torch.Tensor:
    """A disc and a slab on ramps, with noise, as planes from 0 to 255."""
    c, y, x = torch.meshgrid(*map(torch.arange, (3, height, width)), indexing="ij")
    picture = 50 + 20 * c + ((x + c * y) // 8 % 160 - 80).abs()
    picture = torch.where((x - 390) ** 2 + (y - 390) ** 2 < 215**2, 220 - 80 * c, picture)
    slab = ((x - 940).abs() < 155) & ((6 * y - x - 1010).abs() < 850)
    picture = torch.where(slab, 230 - 35 * c * c, picture)
    return (picture + (x * x + 7 * y * y + 3 * x * y + 5 * c * x) % 23).float()


def squash(picture: torch.Tensor) -> torch.Tensor:
    square: torch.Tensor = torch.nn.functional.interpolate(
        picture[None], (SIDE, SIDE), mode="bilinear", antialias=True
    )
    return (square / 255 - MEAN) / DEVIATION


def decode(
    model: Sam2Model, levels: list[torch.Tensor], rows: torch.Tensor, earlier: torch.Tensor | None
) -> tuple[torch.Tensor, torch.Tensor]:
    """The logits and scores of all four masks."""
    pixels, kinds = rows[:, :2] * SIDE - 0.5, rows[:, 2].long()
    is_point = kinds < 2
    outputs = [
        model(
            image_embeddings=levels,
            input_points=pixels[is_point][None, None] if is_point.any() else None,
            input_labels=kinds[is_point][None, None] if is_point.any() else None,
            input_boxes=None if is_point.all() else pixels[~is_point].view(1, 1, 4),
            input_masks=earlier,
            multimask_output=several,
        )
        for several in (False, True)
    ]
    return (
        torch.cat([output.pred_masks[0, 0] for output in outputs]),
        torch.cat([output.iou_scores[0, 0] for output in outputs]),
    )


def main() -> None:
    torch.set_grad_enabled(False)
    model = load_model(Path(sys.argv[1]))
    step = int(sys.argv[3]) if len(sys.argv) > 3 else DEFAULT_STEP
    # One side shrinks and the other grows.
    levels = model.get_image_embeddings(squash(paint(1301, 707)))
    tensors = {"step": torch.tensor([float(step)])}
    for number, level in enumerate(reversed(levels)):
        tensors[f"level{number}"] = level[0].permute(1, 2, 0).flatten()[::step]
    logits: dict[str, torch.Tensor] = {}
    for name, rows in PROMPTS.items():
        points = tensors[f"{name}.points"] = torch.tensor(rows)
        earlier = logits["click"][None, :1] if name == "refinement" else None
        logits[name], tensors[f"{name}.scores"] = decode(model, levels, points, earlier)
        tensors[f"{name}.logits"] = logits[name].flatten(1)[:, ::step]
    blocks = len(model.vision_encoder.backbone.blocks)
    save_file(
        {name: tensor.contiguous() for name, tensor in tensors.items()},
        Path(sys.argv[2], f"{blocks}-blocks.safetensors"),
    )


if __name__ == "__main__":
    main()
