"""`eagle generate` against a timed endpoint beside OpenAI's SDK, and with a real small model.

Usage: generating.py EAGLE SHARED_DATA LLAMA_FOLDER [capacity | real [MODEL]]
"""

import asyncio
import contextlib
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

EAGLE, DATA, LLAMA = (Path(argument).resolve() for argument in sys.argv[1:4])
SLOTS, LATENCY = 64, 1.0
ANSWER = "From 3.66 to 5.0 seconds the person opens the drawer, with the right hand at (0.3, 0.4)."
PAIRS = [{"type": "description", "question": f"What is {n}?", "answer": ANSWER} for n in range(11)]
MESSAGE = {"role": "assistant", "content": json.dumps({"pairs": PAIRS})}
REPLY = json.dumps({"choices": [{"message": MESSAGE, "finish_reason": "stop"}]}).encode()

# The script that people write, which checks nothing and cannot resume.
PEER = """
import asyncio, json, sys, openai
async def main():
    client, slots = openai.AsyncOpenAI(base_url=sys.argv[1], api_key="none"), asyncio.Semaphore(64)
    request = json.loads(sys.argv[3])
    async def ask(out):
        async with slots:
            reply = await client.chat.completions.create(**request)
        print(reply.choices[0].message.content, file=out)
    with open("peer.jsonl", "w") as out:
        await asyncio.gather(*(ask(out) for _ in range(int(sys.argv[2]))))
asyncio.run(main())
"""


def eagle(*arguments: str | Path) -> Any:
    run = subprocess.run([EAGLE, *arguments, "--json"], capture_output=True, check=False)
    if run.returncode != 0:
        sys.exit(run.stderr.decode())
    return json.loads(run.stdout)


def project(name: str) -> str:
    eagle("new", name)
    eagle("import", name, DATA / "epic100", DATA / "visor")
    return name


async def capacity(refusing: bool) -> None:
    slots = asyncio.Semaphore(SLOTS)

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                head = (await reader.readuntil(b"\r\n\r\n")).lower()
                await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
                if refusing and slots.locked():
                    writer.write(b"HTTP/1.1 429 Busy\r\nContent-Length: 0\r\n\r\n")
                    continue
                async with slots:
                    await asyncio.sleep(LATENCY)
                kind = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n"
                writer.write(kind + b"Content-Length: %d\r\n\r\n%b" % (len(REPLY), REPLY))
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0, backlog=512) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1"
        line = ["generate", project(f"{refusing}.eagle"), "--split", "validation"]
        line += ["--endpoint", url, "--model", "m", *(["--parallel", "128"] * refusing)]
        plan = eagle(*line, "--dry-run")
        runs = {"eagle, told of 128 slots" if refusing else "eagle": [str(EAGLE), *line]}
        if not refusing:
            given = [url, str(plan["clips"]), json.dumps(plan["request"])]
            runs["OpenAI's SDK"] = [sys.executable, "-c", PEER, *given]
        for name, command in runs.items():
            started = time.monotonic()
            process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
            _, status, usage = await asyncio.to_thread(os.wait4, process.pid, 0)
            seconds = time.monotonic() - started
            if status != 0:
                sys.exit(f"{name} failed")
            print(
                f"{name}: {plan['clips']} clips in {seconds:.1f} s, "
                f"{plan['clips'] * LATENCY / SLOTS / seconds:.1%} of capacity, "
                f"{usage.ru_utime + usage.ru_stime:.1f} s of processor, {usage.ru_maxrss >> 10} MB"
            )
        if eagle(*line, "--dry-run")["clips"] != 0:
            sys.exit("Some clips were not done")


def write_some(name: str, *options: str) -> None:
    line = ["generate", project(f"{name}.eagle"), "--clip", "P32_01:1-4", *options]
    estimate = eagle(*line, "--dry-run")
    started = time.monotonic()
    report = eagle(*line)
    seconds = (time.monotonic() - started) / report["clips"]
    check = eagle("check", f"{name}.eagle")
    print(
        f"{name}: {report['written']} pairs on {report['clips']} clips, {seconds:.0f} s a clip; "
        f"{report['repaired']} repaired, {report['failing']} failing; claims {check['right']} "
        f"right, {check['wrong']} wrong, {check['unchecked']} unchecked; {report['tokens_in']} "
        f"tokens in (estimated {estimate['tokens_in']}), {report['tokens_out']} out "
        f"(estimated {estimate['tokens_out']})"
    )
    for pair in eagle("pairs", f"{name}.eagle", "--clip", "P32_01:1")["qa"]:
        print(f"  [{pair['type']}] {pair['question']} | {pair['answer']}")


def real(model: str = "HuggingFaceTB/SmolLM2-1.7B-Instruct") -> None:
    from huggingface_hub import snapshot_download

    folder = snapshot_download(model, allow_patterns=["*.json", "*.txt", "model.safetensors"])
    file = LLAMA / f"{model.split('/')[-1]}.gguf"
    if not file.exists():
        convert = [sys.executable, str(LLAMA / "llama.cpp/convert_hf_to_gguf.py"), folder]
        subprocess.run([*convert, "--outtype=q8_0", f"--outfile={file}"], capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [str(LLAMA / "out/bin/llama-server"), "-m", str(file), "--port", str(port)]
    with subprocess.Popen([*command, "-c", "16384"], stderr=subprocess.DEVNULL) as server:
        try:
            time.sleep(0.5)  # It is still loading, and says so.
            write_some("llama-server", "--endpoint", f"http://127.0.0.1:{port}/v1", "--model", "m")
        finally:
            server.kill()
    write_some("local engine", "--model", model)


def main() -> None:
    os.environ["no_proxy"] = ",".join(filter(None, [os.environ.get("no_proxy"), "127.0.0.1"]))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if sys.argv[4:5] != ["real"]:
            asyncio.run(capacity(refusing=False))
            asyncio.run(capacity(refusing=True))
        if sys.argv[4:5] != ["capacity"]:
            real(*sys.argv[5:])


if __name__ == "__main__":
    main()
