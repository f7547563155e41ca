"""What Pillow makes of pictures under each of the engine's rules."""

import recording
import torch
from PIL import Image
from transformers.models.qwen3_vl.video_processing_qwen3_vl import smart_resize
from transformers.models.smolvlm.video_processing_smolvlm import get_resize_output_image_size


def fitted(picture, rule, side, pixels):
    """Pillow's resampling, at the sizes that transformers' processors choose."""
    width, height = picture.size
    if rule == "squash":
        first = get_resize_output_image_size(torch.empty(height, width), side)[::-1]
        return picture.resize(first, Image.LANCZOS).resize((side, side), Image.LANCZOS)
    if rule == "pad":
        longer = max(picture.size)
        square = Image.new("RGB", (longer, longer), (122, 116, 104))
        square.paste(picture, ((longer - width) // 2, (longer - height) // 2))
        return square.resize((side, side), Image.BICUBIC)
    size = smart_resize(2, height, width, 2, side, min_pixels=0, max_pixels=2 * pixels)
    return picture.resize(size[::-1], Image.BICUBIC)


def record_fitting(folder, pictures, rules):
    folder.mkdir(parents=True, exist_ok=True)
    cases = []
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png")
        for rule, side, pixels in rules:
            fitted(picture, rule, side, pixels).save(folder / f"{name}-{rule}.png")
            cases.append({"picture": name, "rule": rule, "side": side, "pixels": pixels})
    recording.write_json(folder / "fitting.json", {"cases": cases})
