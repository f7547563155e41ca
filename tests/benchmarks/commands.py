"""Times the verbs at the usual size and at ten times that, and the quick tracker beside CSRT.

Usage: commands.py EAGLE SHARED_DATA [PART...]
"""

import csv
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

Box = tuple[float, ...]  # Left, top, width and height, in pixels.
EAGLE, DATA = (Path(argument).resolve() for argument in sys.argv[1:3])


def eagle(*arguments: str | Path, title: str = "") -> float:
    started = time.monotonic()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([EAGLE, *arguments], stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.monotonic() - started
    if status != 0:
        sys.exit(f"eagle {arguments} failed")
    if title:
        print(f"  {title}: {seconds:.2f} s, {usage.ru_maxrss // 1024} MB")
    return seconds


def labels() -> None:
    header, *rows = (DATA / "epic100/EPIC_100_validation.csv").read_text().splitlines()
    for times in (1, 10, 18):
        print(f"EPIC-KITCHENS validation, {times} times over: {times * len(rows)} actions")
        project = f"labels{times}.eagle"
        copies = [row.replace("P", f"{copy}P", 3) for copy in range(times) for row in rows]
        Path("epic.csv").write_text("\n".join([header, *copies]))
        eagle("new", project)
        eagle("import", project, "epic.csv", title="import")
        eagle("import", project, "epic.csv", title="import again")
        eagle("generate", project, title="generate")
        eagle("check", project, title="check")
        eagle("review", project, "--accept", title="accept all")
        eagle("stats", project, title="stats")
        eagle("show", project, "0P01_11:3", title="show")
        eagle("export", project, "--format", "qa", "--out", "qa.csv", title="export qa")
        eagle(
            "export",
            project,
            "--format",
            "llava",
            "--out",
            "set",
            "--no-video",
            title="export llava without clips",
        )
        eagle("undo", project, title="undo")
        eagle("new", f"pairs{times}.eagle")
        eagle("import", f"pairs{times}.eagle", "epic.csv", "qa.csv", title="import actions and qa")


def keys() -> None:
    for count in (100_000, 1_000_000):
        print(f"A tracks table of {count} rows, in videos of 100000")
        with open("tracks.csv", "w") as table:
            table.write("video,track,label,time,x,y,w,h\n")
            for row in range(count):
                x = 0.5 + 0.3 * math.sin(row / 50)
                video, seconds = row // 100_000, row % 100_000 // 10 / 30
                table.write(f"v{video},{row % 10},thing,{seconds:.6f},{x:.6f},0.5,0.2,0.2\n")
        project = f"keys{count}.eagle"
        eagle("new", project)
        eagle("import", project, "tracks.csv", title="import")
        eagle("export", project, "--format", "tracks", "--out", "out.csv", title="export")
        eagle("undo", project, title="undo")


def dense() -> None:
    for frames in (6_000, 60_000):
        with (
            zipfile.ZipFile("dense.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
            archive.open("P01_01_interpolations.json", "w", force_zip64=True) as out,
        ):
            size = out.write(b'{"video_annotations": [')
            for frame in range(frames):
                masks = []
                for thing in range(5):
                    x = 400 + int(250 * math.sin(frame / 90 + thing))
                    outline = [[x + i * 7 % 61, 200 + i * 11 % 83] for i in range(400)]
                    masks.append({"name": f"thing {thing}", "type": 0, "segments": [outline]})
                image = {"name": f"P01_01_frame_{frame + 1:010}.png", "interpolation": "a"}
                entry = json.dumps({"image": image, "annotations": masks})
                size += out.write((", " * (frame > 0) + entry).encode())
            out.write(b"]}")
        print(f"Made-up dense VISOR masks: {frames} frames, {size / 1e6:.0f} MB of JSON in a zip")
        eagle("new", f"dense{frames}.eagle")
        eagle("import", f"dense{frames}.eagle", "dense.zip", title="import")


def overlap(a: Box | None, b: Box) -> float:
    if a is None:
        return 0
    width, height = (
        max(0, min(a[i] + a[i + 2], b[i] + b[i + 2]) - max(a[i], b[i])) for i in (0, 1)
    )
    return width * height / (a[2] * a[3] + b[2] * b[3] - width * height)


def tracker() -> None:
    import cv2

    print("From the first true box: mean IoU and frames a second, decoding included")
    results: dict[str, list[tuple[float, float]]] = {"quick": [], "CSRT": []}
    for folder in sorted((DATA / "tracking").iterdir()):
        with (folder / "boxes.csv").open() as file:
            truth = [tuple(float(row[key]) for key in "xywh") for row in csv.DictReader(file)]
        started = time.monotonic()
        capture = cv2.VideoCapture(str(folder / "video.mp4"))
        picture = capture.read()[1]
        peer = cv2.TrackerCSRT.create()
        peer.init(picture, tuple(map(round, truth[0])))
        updates = [peer.update(capture.read()[1]) for _ in truth[1:]]
        seconds = {"CSRT": time.monotonic() - started}
        boxes: dict[str, dict[int, Box]] = {
            "CSRT": {i + 1: box for i, (found, box) in enumerate(updates) if found},
            "quick": {},
        }

        height, width = picture.shape[:2]
        x, y, w, h = truth[0]
        first = f"{(x + w / 2) / width},{(y + h / 2) / height},{w / width},{h / height}"
        Path("first.csv").write_text(f"video,track,label,frame,x,y,w,h\nvideo,1,a,0,{first}\n")
        project = f"{folder.name}.eagle"
        eagle("new", project)
        eagle("import", project, folder / "video.mp4", "first.csv")
        seconds["quick"] = eagle("track", project, "--video", "video", "--track", "1")
        eagle("export", project, "--format", "tracks", "--out", "out.csv", "--every-frame")
        with open("out.csv") as file:
            for row in csv.DictReader(file):
                if row["visible"] == "1":
                    x, y, w, h = (float(row[key]) for key in "xywh")
                    boxes["quick"][int(row["frame"])] = (
                        (x - w / 2) * width,
                        (y - h / 2) * height,
                        w * width,
                        h * height,
                    )
        for name, found in boxes.items():
            score = statistics.mean(overlap(found.get(i), truth[i]) for i in range(1, len(truth)))
            results[name].append((score, len(truth) / seconds[name]))
            print(f"  {folder.name}, {name}: {score:.2f} at {results[name][-1][1]:.0f}")
    for name, all_results in results.items():
        score, rate = map(statistics.mean, zip(*all_results, strict=True))
        print(f"  mean, {name}: {score:.2f} at {rate:.0f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part in (labels, keys, dense, tracker):
            if not sys.argv[3:] or part.__name__ in sys.argv[3:]:
                part()


if __name__ == "__main__":
    main()
