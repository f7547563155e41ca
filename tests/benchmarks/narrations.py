"""Times the import of a made-up Ego4D narration file of the real one's size, beside json.load.

Usage: narrations.py EAGLE [FOLDER]

The file has both passes of 9,600 videos, 3.85 million narrations in all, with the keys of the
published schema. If FOLDER is given it is kept there for the next run.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

VIDEOS = 9_600
NARRATIONS = 3_850_000
SUBJECTS = ["#C C"] * 40 + ["#c c", "# C C ", "#C  C", "#O A man X", "#O The woman Y"]
VERBS = ["picks up", "puts down", "opens", "closes", "wipes", "holds", "turns", "looks at", "moves"]
KINDS = ["", "red ", "small ", "wooden ", "plastic ", "metal ", "dirty ", "second ", "empty "]
THINGS = ["bowl", "drill", "cloth", "door", "phone", "plank", "brush", "card", "bag", "#unsure"]
PLACES = ["", "", " on the table", " with his left hand", " from the shelf", " in the workshop"]


def narration_pass(count: int, seconds: float, generator: random.Random) -> dict[str, object]:
    pick = generator.choice
    annotations = [str(uuid.UUID(int=generator.getrandbits(128))) for _ in range(8)]
    narrations = [
        {
            "timestamp_sec": at + 0.0210286,
            "timestamp_frame": round(at * 30),
            "_unmapped_timestamp_sec": round(at, 5),
            "narration_text": f"{pick(SUBJECTS)} {pick(VERBS)} the {pick(KINDS)}{pick(THINGS)}"
            f"{pick(PLACES)}.",
            "annotation_uid": annotations[int(at / seconds * 7)],
        }
        for at in sorted(generator.uniform(0, seconds) for _ in range(count))
    ]
    summary = {"start_sec": 0, "end_sec": seconds, "summary_text": "#Summary C was indoors."}
    return {"narrations": narrations, "summaries": [summary]}


def write_narrations(path: Path) -> None:
    generator = random.Random(1)
    weights = [generator.expovariate(1) + 0.05 for _ in range(VIDEOS)]
    share = NARRATIONS / 2 / sum(weights)
    with path.open("w") as out:
        for index, weight in enumerate(weights):
            count = round(weight * share)
            video: dict[str, object] = {"status": "complete"}
            for number in (1, 2):
                video[f"narration_pass_{number}"] = narration_pass(count, count * 4.5, generator)
            name = uuid.UUID(int=generator.getrandbits(128))
            out.write(f'{"," if index else "{"}"{name}": {json.dumps(video, indent=2)}')
        out.write("}")


def measure(title: str, *command: str | Path) -> None:
    started = time.monotonic()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    said = process.stdout.read().strip() if process.stdout else ""
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{title} failed")
    seconds = time.monotonic() - started
    print(f"  {title}: {seconds:.1f} s, {usage.ru_maxrss // 1024} MB. {said}", flush=True)


def main() -> None:
    eagle = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(sys.argv[2] if sys.argv[2:] else scratch) / "narration.json"
        if not path.exists():
            write_narrations(path)
        print(f"Made-up Ego4D narrations: {path.stat().st_size / 1e6:.0f} MB")
        project = Path(scratch) / "narrations.eagle"
        subprocess.run([eagle, "new", project], check=True, stdout=subprocess.DEVNULL)
        measure("import", eagle, "import", project, path)
        print(f"  the project: {project.stat().st_size / 1e6:.0f} MB")
        measure("import again", eagle, "import", project, path)
        load = "import json, sys; json.load(open(sys.argv[1]))"
        measure("Python's json.load alone", sys.executable, "-c", load, path)


if __name__ == "__main__":
    main()
