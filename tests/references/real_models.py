"""Writes references for the real checkpoints on real footage and text, in the layout of
tests/data/models. Usage: real_models.py EAGLE DATA FOLDER"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import recording
import tiny_tokenizers
import torch
import transformers as tf
from fitting import fitted, record_fitting
from huggingface_hub import hf_hub_download
from PIL import Image
from tokenizers import Tokenizer
from transformers.models.smolvlm.processing_smolvlm import DEFAULT_CHAT_TEMPLATE

EAGLE, DATA, OUT = map(Path, sys.argv[1:])
CLIPS = {
    "pepper": ("epic_wall/r1c2_cutting_pepper.mp4", 14),
    "pan": ("epic_wall/r3c2_frying_pan.mp4", 14),
    "batter": ("captaincook4d/mugcake_whisk_batter_ok.mp4", 5),
}
CONVERSATIONS = [
    ["Describe the video in detail."],
    ["Which objects does the person touch, and in which order?"],
    ["What happens between 3.5 and 7 seconds?"],
    ["Where is this?", "In a kitchen.", "What will the person do next, and why?"],
]


def folder_of(name):
    subprocess.run([EAGLE, "models", "--get", name], check=True)
    for file in ("processor_config.json", "chat_template.json") if "VLM" in name else ():
        hf_hub_download(name, file)
    return Path(hf_hub_download(name, "config.json")).parent


def frame_of(video, second):
    with tempfile.NamedTemporaryFile(suffix=".png") as file:
        command = [
            EAGLE,
            "frame",
            DATA / "video" / video,
            "--time",
            str(second),
            "--out",
            file.name,
        ]
        subprocess.run(command, check=True, capture_output=True)
        return Image.open(file.name).convert("RGB")


def real_lines():
    lines = set(tiny_tokenizers.awkward_lines(3000))
    with (DATA / "epic100/EPIC_100_validation.csv").open() as table:
        lines |= {row["narration"] for row in csv.DictReader(table)}
    for path in [*DATA.glob("ego4d/docs/*.md"), *DATA.glob("procedure/*/*/step_annotations.csv")]:
        lines |= set(path.read_text().splitlines(keepends=True))
    return sorted(lines)


def record_tokenizer(folder, model, lines):
    tokenizer = Tokenizer.from_file(str(model / "tokenizer.json"))
    recording.record_lines(
        folder,
        lambda line: tokenizer.encode(line, add_special_tokens=False).ids,
        tokenizer.decode,
        lines,
        model=str(model),
    )


def encode_each_clip_once(tower):
    encode, seen = tower.forward, {}

    def forward(pixel_values, **options):
        key = float(pixel_values.double().sum())
        if key not in seen:
            seen[key] = encode(pixel_values=pixel_values, **options)
        return seen[key]

    tower.forward = forward


def record_video_model(size, lines):
    folder = folder_of(f"HuggingFaceTB/SmolVLM2-{size}-Video-Instruct")
    record_tokenizer(OUT / f"{size}-lines", folder, lines)
    processor = tf.AutoProcessor.from_pretrained(folder)
    model = tf.AutoModelForImageTextToText.from_pretrained(folder, dtype=torch.float32)
    encode_each_clip_once(model.model.vision_model)
    for clip, (video, seconds) in CLIPS.items():
        frames = np.stack([fitted(frame_of(video, s), "squash", 512, 0) for s in range(seconds)])
        recording.record(
            OUT / f"{size}-{clip}",
            model,
            lambda turns, f=frames: recording.video_inputs(
                processor, f, turns, DEFAULT_CHAT_TEMPLATE
            ),
            CONVERSATIONS,
            64,
            frames,
            {"model": str(folder)},
        )


def record_text_model(lines):
    folder = folder_of("HuggingFaceTB/SmolLM2-135M-Instruct")
    record_tokenizer(OUT / "text", folder, lines)
    tokenizer = tf.AutoTokenizer.from_pretrained(folder)
    recording.record(
        OUT / "text",
        tf.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32),
        lambda turns: recording.text_inputs(tokenizer, turns),
        CONVERSATIONS,
        64,
        fields={"model": str(folder)},
    )


def main():
    tf.logging.disable_progress_bar()
    lines = real_lines()
    for name in ("llava", "llama3", "qwen3"):
        record_tokenizer(
            OUT / f"{name}-lines", Path(__file__).resolve().parents[1] / "data/models" / name, lines
        )
    pictures = {clip: frame_of(video, 2) for clip, (video, _) in CLIPS.items()}
    pictures["located"] = frame_of("epic_located/P03_03_visor3880.mp4", 0)
    pictures["large"] = pictures["pan"].resize((1920, 1080), Image.NEAREST)
    rules = [("squash", 512, 0), ("pad", 336, 0), ("budget", 32, 72 * 2 * 32 * 32)]
    record_fitting(OUT / "fitting", pictures, rules)
    record_text_model(lines)
    for size in ("256M", "500M"):
        record_video_model(size, lines)
    (OUT / "complete").write_text(json.dumps({"transformers": tf.__version__}))


if __name__ == "__main__":
    main()
