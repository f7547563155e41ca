"""Damages good files at random and checks that eagle takes or refuses each, cleanly and soon.

Usage: damage.py EAGLE [ROUNDS]
"""

import json
import random
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

TOKENS = [b",", b'"', b"\n", b"-1", b"1e308", b"nan", b"9" * 20, b"[", b"{", b"\xff", b"\0", b":"]


def damaged(data, generator):
    data = bytearray(data)
    for _ in range(generator.choice([1, 1, 2, 8])):
        at = generator.randrange(len(data))
        kind = generator.randrange(8)
        if kind == 0:
            del data[max(at, 1) :]
        elif kind < 4 and len(data) < 2000:
            data[at : at + generator.randrange(3)] = generator.choice(TOKENS)
        else:
            data[at] = generator.choice([0, 255, 127, generator.randrange(256)])
    return bytes(data)


def dataset_samples():
    def annotated(name, *items):
        annotations = [{name: [item]} for item in items]
        clips = [{"annotations": annotations}]
        return {"videos": [{"video_uid": "v", "split": "val", "clips": clips}]}

    video = {"video_uid": "v", "duration_sec": 40, "split_em": "val", "fb_participant_id": 1}
    video["redacted_intervals"] = [{"start_sec": 33, "end_sec": 35}]
    clip = {"clip_uid": "x", "video_uid": "v", "video_start_sec": 16}
    texts = ["#C C picks a #unsure", "# O man X waves, C.", "#c cuts it #unsure"]
    narrations = [{"timestamp_sec": 1.5, "narration_text": text} for text in texts]
    query = {"query": "Where?", "video_start_sec": 1, "video_end_sec": 19}
    mark = {"label": "use_/_hold_phone", "video_start_time": 1, "video_end_time": 3}
    action = {"video_uid": "v", "clip_parent_start_sec": 1, "verb": "take_(get)", "noun": "cup"}
    action |= {"action_clip_start_sec": 0, "action_clip_end_sec": 2}
    step = {"start_time": 0, "end_time": 3, "step_description": "Brews tea."}
    goal = {"video_uid": "v", "goal_description": "Tea", "segments": [step | {"segments": [step]}]}
    cooked = {"start_time": 2, "end_time": 3, "description": "pour-Pour it", "has_errors": True}
    return {
        "ego4d.json": {"videos": [video], "clips": [clip]},
        "narration.json": {"v": {"narration_pass_1": {"narrations": narrations}}},
        "nlq.json": annotated("language_queries", query),
        "moments.json": annotated("labels", mark, mark),
        "lta.json": {"split": "train", "clips": [action]},
        "goalstep.json": {"videos": [goal]},
        "cook.json": {"v": {"recording_id": "v", "activity_name": "Tea", "steps": [cooked]}},
    }


def make_samples(folder):
    for name, codec in [("v.mp4", "libx264"), ("w.mkv", "libvpx-vp9"), ("x.ts", "libx264")]:
        source = ["-f", "lavfi", "-i", "testsrc2=s=64x48:r=5:d=4", "-c:v", codec]
        subprocess.run(["ffmpeg", "-v", "error", *source, folder / name], check=True)
    mask = {"name": "cup", "type": 1, "segments": [[[10, 20], [300.5, 400]]]}
    frames = [
        {"image": {"name": f"v_frame_{n:010}.jpg"}, "annotations": [mask]} for n in (1, 2, 90)
    ]
    visor = json.dumps({"video_annotations": frames})
    texts = {
        "actions.csv": "video,start,end,text,id\nv,0:01,2.5,take cup,a\nv,3,4,wash cup,b\n",
        "tracks.csv": "video,track,label,time,frame,x,y,w,h,visible\n"
        "v,1,cup,0,,0.5,0.5,0.2,0.2,1\nv,1,cup,,9,0.4,0.5,,,1\nv,1,cup,3,,,,,,0\n",
        "qa.jsonl": '{"video": "v", "clip": 0, "question": "Cup at 1 s?", '
        '"answer": "(0.5, 0.5), [1, 2] seconds", "status": "accepted"}\n',
        "videos.csv": "video,duration,split,path,offset\nv,4,train,v.mp4,0\n",
        "visor.json": visor,
        "steps.csv": "video,start,end,text,step,task,outcome\nv,0,2,,1,Tea,wrong\n"
        "v,,,Stir it,,Tea,skipped\n",
        "recipe.txt": "Tea\n\nTools\n- pot\n\nSteps\n1. Boil the\nwater.\n2. Wait, 30 s.\n",
        "cook.csv": "recording_id,start_time,end_time,description,has_errors\n"
        "v,1,2,Add-1 egg,False\nv,-1,-1,Cut -Cut it,True\n",
        "cook_info.csv": "recording_id,environment_id,person_id,duration(sec)\nv,2,5,4\n",
        **{name: json.dumps(content) for name, content in dataset_samples().items()},
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    with zipfile.ZipFile(folder / "visor.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("v.json", visor)
    return sorted(folder.iterdir())


def main():
    eagle, rounds = Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 400
    folder = Path(tempfile.mkdtemp())

    def run(*arguments):
        result = subprocess.run([eagle, *arguments], cwd=folder, capture_output=True, timeout=60)
        if result.returncode not in (0, 1):
            sys.exit(f"eagle {arguments} in {folder}:\n{result.stderr.decode(errors='replace')}")
        return result

    samples = make_samples(folder)
    run("new", "good.eagle")
    assert run("import", "good.eagle", *samples).returncode == 0
    assert run("generate", "good.eagle").returncode == 0
    before = run("stats", "good.eagle").stdout
    samples += [folder / "good.eagle"] * 3
    refused = 0
    for seed in range(rounds):
        sample = samples[seed % len(samples)]
        bad = folder / f"bad{sample.suffix}"
        for leftover in folder.glob("bad.eagle*"):
            leftover.unlink()
        bad.write_bytes(damaged(sample.read_bytes(), random.Random(seed)))
        if sample.suffix != ".eagle":
            shutil.copy(folder / "good.eagle", folder / "bad.eagle")
            if run("import", "bad.eagle", bad).returncode != 0:
                refused += 1
                assert run("stats", "bad.eagle").stdout == before, f"round {seed} left a trace"
                continue
        if sample.suffix in (".mp4", ".mkv", ".ts"):
            run("frame", bad, "--index", "13", "--out", "frame.png")
            continue
        run("generate", "bad.eagle", "--clip", "0")
        run("check", "bad.eagle", "--clip", "0")
        run("track", "bad.eagle", "--video", "v", "--track", "1")
        run("export", "bad.eagle", "--format", "llava", "--out", "set")
        run("undo", "bad.eagle")
    print(f"{rounds} damaged files: {refused} refused at import, no crash and no hang")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
