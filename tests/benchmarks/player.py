"""Times the window beside OpenCV and torchcodec, on the videos of make_footage.sh.

Usage: player.py BUILD_FOLDER FOOTAGE_FOLDER [PART...]
It needs a display of at least 1920x1080 and a PulseAudio server, as long-tests.sh sets up.
"""

import json
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

FRAME_RATE = 60000 / 1001


def forget(path: Path) -> None:
    """Drops the file from the system's cache, so that the next read goes to the disk."""
    with path.open("rb") as file:
        os.fsync(file.fileno())
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def spread(samples: Sequence[float]) -> str:
    ordered = sorted(samples)
    slow = ordered[math.ceil(0.95 * len(ordered)) - 1]
    return f"median {statistics.median(ordered):.1f} ms, 95% within {slow:.1f} ms"


class Window:
    """A project with one video, labelled as densely as VISOR labels a kitchen."""

    def __init__(self, build: Path, video: Path, folder: Path) -> None:
        self.build = build
        self.video = video
        self.megabytes = 0
        self.project = folder / f"{video.stem}.eagle"
        self.eagle("new", self.project)
        self.eagle("import", self.project, video)
        seconds = int(self.eagle("clips", self.project)["clips"][-1]["end"])
        self.frames = int(seconds * FRAME_RATE)
        tracks = ["video,track,label,time,x,y,w,h"]
        for track in range(8):
            for tick in range(4 * seconds):
                x = 0.5 + 0.3 * math.sin(tick / 9 + track)
                tracks.append(
                    f"{video.stem},{track},thing {track},{tick / 4},{x},{0.15 + track / 10},0.2,0.2"
                )
        actions = [f"{video.stem},{t},{t + 3},take thing {t % 8}" for t in range(0, seconds - 3, 3)]
        (folder / "tracks.csv").write_text("\n".join(tracks))
        (folder / "actions.csv").write_text("\n".join(["video,start,end,text", *actions]))
        self.eagle("import", self.project, folder / "tracks.csv", folder / "actions.csv")
        self.eagle("generate", self.project)

    def eagle(self, *arguments: str | Path) -> Any:
        return json.loads(subprocess.check_output([self.build / "bin/eagle", *arguments, "--json"]))

    def run(self, *arguments: str, project: Path | None = None) -> Any:
        forget(self.video)
        command = [
            self.build / "tests/benchmarks/window_benchmark",
            project or self.project,
            *arguments,
        ]
        with tempfile.TemporaryDirectory() as settings:
            started = time.monotonic()
            process = subprocess.Popen(
                list(map(str, command)),
                stdout=subprocess.PIPE,
                env={**os.environ, "XDG_CONFIG_HOME": settings},
            )
            assert process.stdout is not None
            results = json.loads(process.stdout.read())
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"The window did not end cleanly: status {status}")
        self.megabytes = max(self.megabytes, usage.ru_maxrss // 1024)
        results["start"] = results["first_picture_at"] - 1000 * started
        return results


def time_peers(video: Path, frames: Sequence[int]) -> None:
    import cv2
    from torchcodec.decoders import VideoDecoder

    def opencv() -> Callable[[int], object]:
        capture = cv2.VideoCapture(str(video))
        return lambda frame: (capture.set(cv2.CAP_PROP_POS_FRAMES, frame), capture.read())

    def torchcodec() -> Callable[[int], object]:
        decoder = VideoDecoder(str(video), num_ffmpeg_threads=os.cpu_count() or 1)
        return lambda frame: decoder[frame]

    for name, opened in ((f"OpenCV {cv2.__version__}", opencv), ("torchcodec", torchcodec)):
        forget(video)
        started = time.monotonic()
        read = opened()
        read(0)
        print(f"  {name}: first picture {1000 * (time.monotonic() - started):.0f} ms")
        forget(video)
        jumps: list[float] = []
        steps: list[float] = []
        for frame in frames:
            for samples, wanted in ((jumps, frame), (steps, frame - 1)):
                started = time.monotonic()
                read(wanted)
                samples.append(1000 * (time.monotonic() - started))
        print(f"  {name}: jump {spread(jumps)}; step back {spread(steps)}")


def steps(window: Window) -> None:
    for direction in ("forward", "backward"):
        results = window.run(direction)
        share = statistics.mean(delay <= 16 for delay in results["step"])
        print(f"  {direction}: {share:.2%} within 16 ms; {spread(results['step'])}")


def jumps(window: Window) -> None:
    # Each lies in another eighth of the video than the last.
    generator = random.Random(1)
    frames = [
        generator.randrange(1, window.frames // 8) + i * 3 % 8 * (window.frames // 8)
        for i in range(64)
    ]
    results = window.run("jumps", *map(str, frames))
    print(f"  jump: preview {spread(results['preview'])}; exact {spread(results['exact'])}")
    results = window.run(
        "near", *(str(generator.randrange(80) + i * 5 % 12 * 80) for i in range(12))
    )
    print(
        f"  within the clip: preview {spread(results['preview'])}; exact {spread(results['exact'])}"
    )
    time_peers(window.video, frames)


def playback(window: Window) -> None:
    results = window.run("play")
    offsets = results["picture_after_sound"]
    print(f"  playback: {results['dropped_share']:.2%} of frames dropped")
    print(f"  picture after sound: {min(offsets):.0f} to {max(offsets):.0f} ms")


def clips(window: Window) -> None:
    results = window.run("clips")
    print(f"  next clip: {spread(results['next_clip'])}")


def edits(window: Window) -> None:
    results = window.run("edit")
    print(f"  edit shown: {spread(results['edit_shown'])}")
    print(f"  edit durable: {spread(results['edit_durable'])}")


def opening(window: Window) -> None:
    print(f"  start to first picture: {spread([window.run('open')['start'] for _ in range(7)])}")
    samples = []
    for attempt in range(5):
        empty = window.project.with_name(f"empty-{window.video.stem}-{attempt}.eagle")
        window.eagle("new", empty)
        samples.append(window.run("open", str(window.video), project=empty)["start"])
    print(f"  start, import and first picture: {spread(samples)}")


def main() -> None:
    build, footage = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
    plan = {
        "gop30": (steps, jumps, playback, clips, edits, opening),
        "gop300": (steps, jumps, playback, clips),
        "hour": (jumps, clips, edits, opening),
    }
    for name, parts in plan.items():
        chosen = [
            part
            for part in parts
            if not sys.argv[3:] or {part.__name__, f"{name}/{part.__name__}"} & set(sys.argv[3:])
        ]
        if chosen:
            print(name)
            with tempfile.TemporaryDirectory(dir=footage) as folder:
                window = Window(build, footage / f"{name}.mp4", Path(folder))
                for part in chosen:
                    part(window)
                print(f"  most memory: {window.megabytes} MB")


if __name__ == "__main__":
    main()
