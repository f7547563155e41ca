"""The peers of `eagle ask`, each loaded and warm, and given frames that are already decoded."""

import base64
import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
from PIL import Image
from transformers.models.smolvlm.processing_smolvlm import DEFAULT_CHAT_TEMPLATE
from transformers.video_utils import VideoMetadata

TOKENS = 64


@dataclass
class Timing:
    reading: float
    total: float
    answer: str


class Transformers:
    """In bf16 or fp32, with the clip's prefix cached by hand and the questions decoded together."""

    def __init__(self, folder: Path, precision: str) -> None:
        transformers.logging.disable_progress_bar()
        self.processor = transformers.AutoProcessor.from_pretrained(folder)
        self.model = transformers.AutoModelForImageTextToText.from_pretrained(
            folder, dtype=getattr(torch, precision)
        )

    def read(self, frames: list[Path]) -> Any:
        content = [{"type": "video"}, {"type": "text", "text": "|"}]
        text = self.processor.tokenizer.apply_chat_template(
            [{"role": "user", "content": content}],
            chat_template=DEFAULT_CHAT_TEMPLATE,
            tokenize=False,
        )
        count = len(frames)
        inputs = self.processor(
            text=[text[: text.rindex("|<end_of")]],
            videos=[[[Image.open(frame).convert("RGB") for frame in frames]]],
            video_metadata=[VideoMetadata(count, 1, duration=count, frames_indices=range(count))],
            do_resize=False,
            do_sample_frames=False,
            return_tensors="pt",
        ).to(self.model.dtype)
        return self.model(**inputs, use_cache=True, logits_to_keep=1).past_key_values

    def batched(self, cache: Any, questions: list[list[int]]) -> list[int]:
        """The usual way: a row, and a copy of the prefix, for each question."""
        start, longest = cache.get_seq_length(), max(map(len, questions))
        cache.batch_repeat_interleave(len(questions))
        ids = torch.tensor([[0] * (longest - len(q)) + q for q in questions])
        mask = torch.tensor(
            [[1] * start + [0] * (longest - len(q)) + [1] * len(q) for q in questions]
        )
        first = []
        for _ in range(TOKENS):
            positions = mask.cumsum(1)[:, -ids.shape[1] :] - 1
            options = {"attention_mask": mask, "position_ids": positions, "logits_to_keep": 1}
            ids = self.model(input_ids=ids, cache=cache, **options).logits.argmax(2)
            mask = torch.cat([mask, torch.ones_like(ids)], 1)
            first.append(int(ids[0]))
        return first

    def masked(self, cache: Any, questions: list[list[int]]) -> list[int]:
        """An expert's way: one row and one prefix, with a mask that keeps the questions apart."""
        start = cache.get_seq_length()
        lengths = torch.tensor([len(question) for question in questions])
        ids = torch.tensor([token for question in questions for token in question])
        positions = torch.cat([torch.arange(length) for length in lengths]) + start
        owners = torch.cat([torch.full((start,), -1), torch.repeat_interleave(lengths)])
        lasts, first = lengths.cumsum(0) - 1, []
        for _ in range(TOKENS):
            count = len(ids)
            mask = (owners < 0) | (owners == owners[-count:, None])
            ids = (
                self.model(
                    input_ids=ids[None],
                    cache=cache,
                    attention_mask=mask.tril(len(owners) - count)[None, None],
                    position_ids=positions[None],
                    logits_to_keep=lasts,
                )
                .logits[0]
                .argmax(1)
            )
            positions, lasts = positions[lasts] + 1, torch.arange(len(questions))
            owners = torch.cat([owners, lasts])
            first.append(int(ids[0]))
        return first

    def answer(self, frames: list[Path], questions: list[str], way: str) -> Timing:
        tokenizer = self.processor.tokenizer
        with torch.inference_mode():
            start = time.perf_counter()
            cache = self.read(frames)
            reading = time.perf_counter() - start
            asked = [tokenizer.encode(f"{q}<end_of_utterance>\nAssistant:") for q in questions]
            first = getattr(self, way)(cache, asked)
        return Timing(reading, time.perf_counter() - start, tokenizer.decode(first))


def converted(llama: Path, model: Path) -> tuple[Path, Path]:
    """The language model and the frame encoder in Q8_0, for frames of 512 pixels."""
    files = llama / "smol.gguf", llama / "mmproj-smol.gguf"
    if not files[1].exists():
        copy = shutil.copytree(model, llama / "model", dirs_exist_ok=True)
        settings = json.loads((copy / "preprocessor_config.json").read_text())
        (copy / "preprocessor_config.json").write_text(
            json.dumps(settings | {"size": {"longest_edge": 512}})
        )
        convert = [sys.executable, str(llama / "llama.cpp/convert_hf_to_gguf.py"), str(copy)]
        for file, options in zip(files, ([], ["--mmproj"]), strict=True):
            command = [*convert, "--outtype", "q8_0", "--outfile", str(file), *options]
            subprocess.run(command, check=True, capture_output=True)
        shutil.rmtree(copy)
    return files


class LlamaServer:
    def __init__(self, port: int) -> None:
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        self.address = f"http://127.0.0.1:{port}"

    def ask(self, frames: list[Path], question: str, tokens: int) -> Any:
        content: list[dict[str, Any]] = []
        for second, frame in enumerate(frames):
            url = "data:image/png;base64," + base64.b64encode(frame.read_bytes()).decode()
            content.append({"type": "text", "text": f"\nFrame from 00:{second:02}:"})
            content.append({"type": "image_url", "image_url": {"url": url}})
        content.append({"type": "text", "text": "\n\n" + question})
        body = {"messages": [{"role": "user", "content": content}], "max_tokens": tokens}
        request = urllib.request.Request(
            self.address + "/v1/chat/completions",
            json.dumps(body | {"temperature": 0, "ignore_eos": True}).encode(),
            {"Content-Type": "application/json"},
        )
        return json.load(self.opener.open(request))

    def answer(self, frames: list[Path], questions: list[str]) -> Timing:
        """In turn, on its prompt cache: slots that run at once would each read the clip."""
        start = time.perf_counter()
        replies = [self.ask(frames, question, TOKENS) for question in questions]
        if not 1024 < replies[0]["usage"]["prompt_tokens"] < 1400:
            raise RuntimeError(f"llama.cpp did other work: {replies[0]['usage']}")
        return Timing(
            replies[0]["timings"]["prompt_ms"] / 1000,
            time.perf_counter() - start,
            replies[0]["choices"][0]["message"]["content"],
        )


@contextlib.contextmanager
def llama_server(llama: Path, model: Path) -> Iterator[LlamaServer]:
    language, vision = converted(llama, model)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [str(llama / "out/bin/llama-server"), "-m", str(language), "--mmproj", str(vision)]
    options = f"--port {port} -t {os.cpu_count()} -c 2048 -np 1".split()
    with subprocess.Popen([*command, *options], stderr=subprocess.DEVNULL) as process:
        try:
            server = LlamaServer(port)
            for _ in range(600):
                with contextlib.suppress(OSError):
                    server.opener.open(server.address + "/health")
                    break
                time.sleep(0.1)
            yield server
        finally:
            process.terminate()
