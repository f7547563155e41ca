"""Writes tests/data/models: a small random checkpoint of each architecture, and what transformers
and Pillow make of it. Usage: small_models.py FOLDER [LINES]"""

import json
import sys
from pathlib import Path

import numpy as np
import recording
import tiny_tokenizers
import torch
import transformers as tf
from fitting import record_fitting
from PIL import Image
from safetensors.torch import save_file
from transformers.models.smolvlm.processing_smolvlm import DEFAULT_CHAT_TEMPLATE

OUT = Path(sys.argv[1])
LINES = tiny_tokenizers.awkward_lines(int(sys.argv[2]) if len(sys.argv) > 2 else 60)
CONVERSATIONS = [
    ["What is the person doing?"],
    ["Où est le 包丁 at 3.66 s?", "On the hob.", "And then?"],
]
TEXT = {
    "hidden_size": 32,
    "intermediate_size": 40,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 1024,
    "bos_token_id": None,
    "eos_token_id": None,
}
VIT = {"hidden_size": 16, "intermediate_size": 24, "num_attention_heads": 2, "patch_size": 4}


def noise(*shape):
    return np.random.default_rng(1).integers(0, 256, (*shape, 3), dtype=np.uint8)


def saved(name, kind, config, tokenizer, dtype=torch.bfloat16, **options):
    """Weights are large enough for attention to be sharp, so that every position matters."""
    torch.manual_seed(1)
    model = kind(config).eval()
    for key, weight in model.named_parameters():
        if weight.dim() == 1:
            weight.data.normal_(1 if key.endswith("weight") else 0, 0.2)
        else:
            weight.data.normal_(0, 1.3 / weight[0].numel() ** 0.5)
    model.to(dtype).save_pretrained(OUT / name, **options)
    tokenizer.save_pretrained(OUT / name)
    path = OUT / name / "tokenizer.json"
    recording.write_json(path, json.loads(path.read_text()))
    tokenizer = tf.AutoTokenizer.from_pretrained(OUT / name)
    recording.record_lines(
        OUT / name,
        lambda line: tokenizer.encode(line, add_special_tokens=False),
        lambda ids: tokenizer.decode(ids, skip_special_tokens=True),
        LINES,
    )
    return kind.from_pretrained(OUT / name, dtype=torch.float32), tokenizer


def text_model(name, kind, tokenizer, saving=None, **fields):
    config = kind.config_class(vocab_size=len(tokenizer), **TEXT | fields)
    model, tokenizer = saved(name, kind, config, tokenizer, **saving or {})
    recording.record(
        OUT / name, model, lambda turns: recording.text_inputs(tokenizer, turns), CONVERSATIONS, 4
    )


def smolvlm():
    tokenizer = tiny_tokenizers.smol()
    config = tf.SmolVLMConfig(
        text_config={
            "model_type": "llama",
            "vocab_size": len(tokenizer),
            "rope_theta": 1e5,
            **TEXT,
        },
        vision_config={**VIT, "num_hidden_layers": 2, "image_size": 16},
        image_token_id=tokenizer.convert_tokens_to_ids("<image>"),
        scale_factor=2,
    )
    model, tokenizer = saved("smolvlm", tf.SmolVLMForConditionalGeneration, config, tokenizer)
    size = {"max_image_size": {"longest_edge": 16}}
    processor = tf.SmolVLMProcessor(
        tf.SmolVLMImageProcessor(**size), tokenizer, tf.SmolVLMVideoProcessor(**size), 4
    )
    frames = noise(3, 16, 16)
    recording.record(
        OUT / "smolvlm",
        model,
        lambda turns: recording.video_inputs(processor, frames, turns, DEFAULT_CHAT_TEMPLATE),
        CONVERSATIONS,
        4,
        frames,
    )


def qwen3_vl():
    tokenizer = tiny_tokenizers.qwen("qwen3_vl")
    rope = {"rope_type": "default", "rope_theta": 100.0, "mrope_section": [4, 2, 2]}
    text = {"vocab_size": len(tokenizer), "head_dim": 16, "rope_parameters": rope}
    marks = {"image": "image_pad", "video": "video_pad"}
    marks |= {"vision_start": "vision_start", "vision_end": "vision_end"}
    config = tf.Qwen3VLConfig(
        text_config=TEXT | text | {"num_hidden_layers": 3, "tie_word_embeddings": True},
        vision_config={
            **VIT,
            "depth": 3,
            "out_hidden_size": 32,
            "num_position_embeddings": 25,
            "deepstack_visual_indexes": [0, 1],
        },
        tie_word_embeddings=True,
        **{f"{k}_token_id": tokenizer.convert_tokens_to_ids(f"<|{v}|>") for k, v in marks.items()},
    )
    model, tokenizer = saved("qwen3_vl", tf.Qwen3VLForConditionalGeneration, config, tokenizer)
    processor = tf.Qwen3VLProcessor(
        tf.Qwen2VLImageProcessor(), tokenizer, tf.Qwen3VLVideoProcessor(patch_size=4)
    )
    frames = noise(5, 16, 24)
    recording.record(
        OUT / "qwen3_vl",
        model,
        lambda turns: recording.video_inputs(processor, frames, turns),
        CONVERSATIONS,
        4,
        frames,
    )


def vicuna_prompt(turns, pictures):
    text = (
        "A chat between a curious user and an artificial intelligence assistant. The assistant "
        "gives helpful, detailed, and polite answers to the user's questions. "
    )
    for i, turn in enumerate([pictures + "\n" + turns[0], *turns[1:]]):
        text += f" {turn}</s>" if i % 2 else f"USER: {turn} ASSISTANT:"
    return text


def llava():
    tokenizer = tiny_tokenizers.llama2()
    config = tf.LlavaConfig(
        text_config={"model_type": "llama", "vocab_size": len(tokenizer), **TEXT},
        vision_config={
            **VIT,
            "model_type": "clip_vision_model",
            "num_hidden_layers": 3,
            "image_size": 16,
        },
        image_token_index=tokenizer.convert_tokens_to_ids("<image>"),
    )
    kind = tf.LlavaForConditionalGeneration
    model, tokenizer = saved("llava", kind, config, tokenizer, torch.float16)
    pictures = tf.CLIPImageProcessor(do_resize=False, do_center_crop=False)
    processor = tf.LlavaProcessor(pictures, tokenizer, 4, "default", num_additional_image_tokens=1)
    frames = noise(3, 16, 16)

    def inputs_of(turns):
        prompt = vicuna_prompt(turns, "<image>" * len(frames))
        return processor(images=list(frames), text=prompt, return_tensors="pt")

    recording.record(OUT / "llava", model, inputs_of, CONVERSATIONS, 4, frames)
    eagle(model, tokenizer, pictures, frames)


def eagle(model, tokenizer, pictures, frames):
    """That LLaVA with another projector and adapters, on four tokens a frame, in both forms."""
    projector = model.model.multi_modal_projector
    tensors = {f"projector.{k}": v.data.mul_(-0.8) for k, v in projector.named_parameters()}
    for index, layer in enumerate(model.model.language_model.layers):
        down, up = torch.nn.Linear(32, 8), torch.nn.Linear(8, 32)
        for name, part in (("down", down), ("up", up)):
            tensors |= {f"adapters.{index}.{name}.{k}": v for k, v in part.state_dict().items()}
        adapter = torch.nn.Sequential(down, torch.nn.GELU(), up)
        layer.self_attn.register_forward_hook(lambda _, __, y, f=adapter: (y[0] + f(y[0]), y[1]))
    for name, pooled in (("eagle", False), ("eagle_pool", True)):

        def pool(_, __, tokens, pooled=pooled):
            tokens = tokens.view(-1, 2, 2, 2, 2, 32).mean((2, 4)).flatten(1, 2)
            return tokens.mean(0, keepdim=True) if pooled else tokens

        def inputs_of(turns, pooled=pooled):
            prompt = vicuna_prompt(turns, "<image>" * 4 * (1 if pooled else len(frames)))
            pixels = pictures(list(frames), return_tensors="pt")
            return {**tokenizer(prompt, return_tensors="pt"), **pixels}

        with projector.register_forward_hook(pool):
            recording.record(OUT / name, model, inputs_of, CONVERSATIONS, 4, frames)
        save_file(tensors, OUT / name / "eagle.safetensors")
        fields = {"form": "pool" if pooled else "concat", "tokens_per_frame": 4, "adapter_width": 8}
        recording.write_json(OUT / name / "eagle.json", {"format": 1, "base": "../llava", **fields})


def main():
    tf.logging.disable_progress_bar()
    smolvlm()
    qwen3_vl()
    llava()
    tokenizers = tiny_tokenizers
    stretch = {"rope_type": "llama3", "rope_theta": 5e3, "factor": 8.0, "low_freq_factor": 1.0}
    stretch |= {"high_freq_factor": 4.0, "original_max_position_embeddings": 128}
    text_model(
        "llama3",
        tf.LlamaForCausalLM,
        tokenizers.llama3(),
        rope_parameters=stretch,
        tie_word_embeddings=True,
    )
    text_model(
        "llama2",
        tf.LlamaForCausalLM,
        tokenizers.llama2(legacy=True, chat_template=tokenizers.TEMPLATES["llama2"]),
        {"max_shard_size": "50KB"},
        num_key_value_heads=4,
        rope_parameters={"rope_type": "linear", "rope_theta": 1e4, "factor": 2.5},
    )
    text_model("qwen2", tf.Qwen2ForCausalLM, tokenizers.qwen("qwen2"), tie_word_embeddings=True)
    text_model("qwen3", tf.Qwen3ForCausalLM, tokenizers.qwen("qwen3"), head_dim=24)
    shapes = {"wide": (45, 101), "tall": (70, 37), "small": (12, 20)}
    record_fitting(
        OUT / "fitting",
        {name: Image.fromarray(noise(*shape)) for name, shape in shapes.items()},
        [("squash", 24, 0), ("pad", 24, 0), ("budget", 8, 768)],
    )


if __name__ == "__main__":
    main()
