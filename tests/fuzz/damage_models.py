"""Damages the small checkpoints at random. The engine must answer or refuse, and never die.

Usage: damage_models.py EAGLE [ROUNDS]
"""

import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from damage import damaged

MODELS = Path(__file__).resolve().parents[1] / "data/models"
NUMBERS = [b"0", b"-1", b"1", b"2", b"3", b"8", b"16777216", b"1e30", b"0.5", b"null", b"[]", b'""']


def with_other_number(data, generator):
    found = list(re.finditer(rb"(?<=[ \[:,])\d[\d.e-]*", data[:8000]))
    if not found:
        return damaged(data, generator)
    start, end = generator.choice(found).span()
    return data[:start] + generator.choice(NUMBERS) + data[end:]


def main():
    eagle, rounds = Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 300
    folder = Path(tempfile.mkdtemp())
    source = ["-f", "lavfi", "-i", "testsrc2=s=64x48:r=5:d=3"]
    subprocess.run(["ffmpeg", "-v", "error", *source, folder / "v.mp4"], check=True)
    shutil.copytree(MODELS, folder, dirs_exist_ok=True)
    files = [*folder.glob("*/config.json")] * 6 + [*folder.glob("*/eagle.json")] * 3
    files += [*folder.glob("*/tokenizer*.json"), *folder.glob("*/*.safetensors*")]
    refused = 0
    for seed in range(rounds):
        generator = random.Random(seed)
        file = generator.choice(sorted(files))
        good = file.read_bytes()
        if file.suffix == ".safetensors":
            file.write_bytes(damaged(good[:2500], generator) + good[2500:])
        else:
            file.write_bytes((with_other_number if seed % 4 else damaged)(good, generator))
        command = [eagle, "ask", "v.mp4", "What 7?", "--max-tokens", "3", "--model", file.parent]
        result = subprocess.run(command, cwd=folder, capture_output=True, timeout=60)
        died = re.search(rb"The engine (died|ended|was killed)|INTERNAL ASSERT", result.stderr)
        if result.returncode not in (0, 1) or died:
            sys.exit(f"round {seed}, {file}:\n{result.stderr.decode(errors='replace')}")
        refused += result.returncode
        file.write_bytes(good)
    print(f"{rounds} damaged checkpoints: {refused} refused, no crash and no hang")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
