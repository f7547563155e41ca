"""What transformers does with a prompt, in the files that the C++ tests read."""

import json

import torch
from transformers.video_utils import VideoMetadata


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, ensure_ascii=False) + "\n")


def messages_of(turns, video=False):
    messages = [
        {"role": "assistant" if i % 2 else "user", "content": text} for i, text in enumerate(turns)
    ]
    if video:
        for message in messages:
            message["content"] = [{"type": "text", "text": message["content"]}]
        messages[0]["content"].insert(0, {"type": "video"})
    return messages


def video_inputs(processor, frames, turns, template=None):
    """`frames` are a second apart, and of the size that the model takes."""
    text = processor.tokenizer.apply_chat_template(
        messages_of(turns, video=True),
        chat_template=template,
        tokenize=False,
        add_generation_prompt=True,
    )
    count = len(frames)
    metadata = VideoMetadata(count, fps=1, duration=count, frames_indices=list(range(count)))
    return processor(
        text=[text],
        videos=[[frames]],
        video_metadata=[metadata],
        do_resize=False,
        do_sample_frames=False,
        add_special_tokens=False,
        return_tensors="pt",
    )


def text_inputs(tokenizer, turns):
    return tokenizer.apply_chat_template(
        messages_of(turns), add_generation_prompt=True, return_tensors="pt"
    )


@torch.no_grad()
def record(folder, model, inputs_of, conversations, tokens, frames=None, fields=None):
    """Writes case.json, and each greedy answer's logits as float32."""
    folder.mkdir(parents=True, exist_ok=True)
    fields, questions = dict(fields or {}), []
    for index, turns in enumerate(conversations):
        inputs = inputs_of(turns)
        result = model.generate(
            **inputs,
            max_new_tokens=tokens,
            do_sample=False,
            use_cache=True,
            output_logits=True,
            return_dict_in_generate=True,
        )
        torch.cat(result.logits).numpy().tofile(folder / f"logits{index}")
        length = inputs["input_ids"].shape[1]
        answer = result.sequences[0, length:].tolist()
        questions.append({"turns": turns, "promptTokens": length, "tokens": answer})
    if frames is not None:
        frames.tofile(folder / "frames")
        fields |= dict(zip(("frames", "height", "width"), frames.shape, strict=False))
    write_json(folder / "case.json", {"questions": questions, **fields})


def record_lines(folder, encode, decode, lines, **fields):
    rows = [[line, ids := encode(line), decode(ids)] for line in lines]
    write_json(folder / "lines.json", {"lines": rows, **fields})
