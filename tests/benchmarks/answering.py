"""Times `eagle ask` beside transformers and llama.cpp: SmolVLM2-500M on real clips, with 16 frames,
11 questions and 64 tokens an answer. Usage: answering.py EAGLE DATA LLAMA"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from answering_peers import TOKENS, Timing, Transformers, llama_server
from huggingface_hub import hf_hub_download

EAGLE, DATA, LLAMA = map(Path, sys.argv[1:4])
MODEL = "HuggingFaceTB/SmolVLM2-500M-Video-Instruct"
STARTS = (0, 16, 32)
QUESTIONS = [
    "What is the person doing?",
    "Describe the video in detail.",
    "Which objects does the person touch, and in which order?",
    "What happens between 3.5 and 7 seconds?",
    "When does the right hand first appear?",
    "What will the person do next?",
    "What did the person do just before this?",
    "Where is the left hand at 5 seconds?",
    "Is the person using a knife?",
    "Which room is this, and how can you tell?",
    "Did the person finish what they started?",
]


def eagle(*arguments: object, lines: str = "") -> Any:
    command = [str(EAGLE), *map(str, arguments), "--json"]
    done = subprocess.run(command, input=lines, check=True, capture_output=True, text=True)
    return json.loads(done.stdout)


def joined_footage(folder: Path) -> tuple[Path, Path]:
    """56 s of kitchens as they are published, and as a 1080p camera would have recorded them."""
    parts = sorted((DATA / "video/epic_wall").resolve().glob("*.mp4"))
    (folder / "parts").write_text("".join(f"file '{part}'\n" for part in parts))
    small, large = folder / "wall.mp4", folder / "large.mp4"
    source = ["ffmpeg", "-v", "error", "-f", "concat", "-safe", "0", "-i", str(folder / "parts")]
    subprocess.run([*source, "-c", "copy", small], check=True)
    camera = "-vf scale=1920:1080,noise=alls=6:allf=t -preset ultrafast -coder 1 -b:v 25M -g 30"
    subprocess.run([*source, *camera.split(), large], check=True)
    return small, large


def ours(video: Path, start: int) -> Timing:
    began = time.perf_counter()
    options = ("--start", start, "--max-tokens", TOKENS, "--ignore-eos")
    first = eagle("ask", video, *QUESTIONS, *options)["answers"][0]
    return Timing(first["first_token_seconds"], time.perf_counter() - began, first["answer"])


def row(name: str, answer: Callable[[int], Timing]) -> float:
    timings = [answer(start) for start in STARTS]
    reading = statistics.median(timing.reading for timing in timings)
    total = statistics.median(timing.total for timing in timings)
    each = ", ".join(f"{timing.total:.1f}" for timing in timings)
    print(f"{name:46} {reading:5.1f} {total:5.1f}  ({each})  {timings[0].answer.split('.')[0]!r}")
    return total


def time_further_questions(video: Path) -> None:
    for name, between in (("A further question", "\n\n"), ("A follow-up question", "\n")):
        lines = between.join(QUESTIONS[:6]) + "\n"
        answers = eagle("ask", video, "-", "--max-tokens", TOKENS, lines=lines)["answers"][1:]
        firsts = ", ".join(f"{answer['first_token_seconds']:.2f}" for answer in answers)
        print(f"{name}, seconds to the first token: {firsts}")


def time_inference(folder: Path, video: Path) -> None:
    project, table = folder / "p.eagle", folder / "qa.jsonl"
    pairs = [
        {"video": video.stem, "clip": start // 16, "question": question, "answer": "?"}
        for start in STARTS
        for question in QUESTIONS
    ]
    table.write_text("".join(json.dumps(pair) + "\n" for pair in pairs))
    eagle("new", project)
    eagle("import", project, video, table)
    began = time.perf_counter()
    eagle("infer", project, "--max-tokens", TOKENS, "--ignore-eos")
    print(f"eagle infer on 1080p: {(time.perf_counter() - began) / len(STARTS):.1f} s a clip")


def main(folder: Path) -> None:
    eagle("models", "--get", MODEL)
    for file in ("processor_config.json", "chat_template.json", "config.json"):
        model = Path(hf_hub_download(MODEL, file)).parent
    small, large = joined_footage(folder)
    frames = {}
    for start in STARTS:
        place = folder / str(start)
        eagle("ask", small, "?", "--start", start, "--max-tokens", 1, "--save-frames", place)
        frames[start] = sorted(place.iterdir())

    print(f"{'Median seconds a clip':46} read  total")
    own = row("eagle ask, from a cold start", lambda start: ours(small, start))
    row("eagle ask, from a cold start, 1080p", lambda start: ours(large, start))
    peers = []
    has_bf16 = "bf16" in Path("/proc/cpuinfo").read_text()
    precision = "bfloat16" if has_bf16 else "float32"
    peer = Transformers(model, precision)
    peer.answer(frames[0][:1], QUESTIONS[:2], "batched")
    for way in ("batched", "masked"):

        def answer(start: int, way: str = way) -> Timing:
            return peer.answer(frames[start], QUESTIONS, way)

        peers.append(row(f"transformers, {precision}, cached, {way}", answer))
    with llama_server(LLAMA, model) as server:
        server.ask(frames[0][-1:], "?", 4)
        peers.append(
            row("llama-server, Q8_0", lambda start: server.answer(frames[start], QUESTIONS))
        )
    print(f"The fastest peer takes {min(peers) / own:.2f} times as long.")
    time_further_questions(small)
    time_inference(folder, large)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
