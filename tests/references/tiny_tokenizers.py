"""Small tokenizers with each family's pipeline and chat template, and lines to try them on."""

import json
import random

import transformers
from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers

CORPUS = [
    "The left hand opens the drawer from 3.66 to 5.0 seconds, and the right hand takes the knife.",
    "What is the person doing? They're washing a pan, and then it's put on the hob.",
    "You are provided the following series of frames from a video. Frame from 00:03",
    "A chat between a curious user and an artificial intelligence assistant. USER: ASSISTANT:",
    "The assistant gives helpful, detailed, and polite answers to the user's questions.",
    "Où est la crème?   Wo ist das Messer?\n\n包丁はどこですか\n\n  1234 1234 1234",
]
AWKWARD = [
    *("", " ", "  ", "\n", "\r\n", "\t", "a  5", "a\n\n5", " leading", "trailing  ", "it'S WE'LL"),
    *("e\u0301", "\u212b", "ß", "ſ's", "١٢٣", "½²", "Ⅷ", "包丁", "한국어", "\u1112\u1161\u11ab"),
    *(
        "👩‍🍳",
        "🔪🔪",
        "\u00a0",
        "\u180e",
        "\u2028",
        "\u0085",
        "\u200b",
        "\ufeff",
        "▁",
        "▁a",
        "\x01",
    ),
    *("<image>", "<s>", "</s>", "<|im_end|>", "<|im_end", "<think>", "<0x41>", "Ġ", "%1", "\\s"),
    *("3.14159", "1,000,000", "(0.58, 0.70)", "the", " hand", "...!?", "a" * 40, "\x00", "\x7f"),
]
CHATML = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n"
    "{% if m.content is string %}{{ m.content }}{% else %}{% for c in m.content %}"
    "{{ '<|vision_start|><|video_pad|><|vision_end|>' if c.type == 'video' else c.text }}"
    "{% endfor %}{% endif %}<|im_end|>\n{% endfor %}<|im_start|>assistant{{ '\\n' }}"
)
TEMPLATES = {
    "qwen3_vl": CHATML,
    "qwen2": "{{ '<|im_start|>system\\nYou are small.<|im_end|>\\n' }}" + CHATML,
    "qwen3": CHATML + "{% if not enable_thinking %}{{ '<think>\\n\\n</think>\\n\\n' }}{% endif %}",
    "llama3": "<|begin_of_text|>{% for m in messages %}<|start_header_id|>{{ m.role }}"
    "<|end_header_id|>\n\n{{ m.content }}<|eot_id|>{% endfor %}"
    "<|start_header_id|>assistant<|end_header_id|>{{ '\\n\\n' }}",
    "llama2": "{% for m in messages %}{{ '<s>[INST] ' + m.content + ' [/INST]' "
    "if m.role == 'user' else ' ' + m.content + ' </s>' }}{% endfor %}",
}
LLAMA3_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)


def awkward_lines(count):
    chance = random.Random(1)
    parts = AWKWARD + " ".join(CORPUS).split(" ")[::4]
    mixed = ["".join(chance.choices(parts, k=chance.randint(2, 5))) for _ in range(count)]
    return CORPUS + AWKWARD + mixed


def byte_level(splitter=None, **options):
    tokenizer = Tokenizer(models.BPE(**options))
    spell = pre_tokenizers.ByteLevel(
        add_prefix_space=False, use_regex=not isinstance(splitter, pre_tokenizers.Split)
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([splitter, spell]) if splitter else spell
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=350, initial_alphabet=spell.alphabet(), show_progress=False
    )
    tokenizer.train_from_iterator(CORPUS, trainer)
    return tokenizer


def tables_of(tokenizer):
    model = json.loads(tokenizer.to_str())["model"]
    return model["vocab"], [tuple(merge) for merge in model["merges"]]


def smol():
    tokenizer = byte_level(pre_tokenizers.Digits(individual_digits=True))
    pictures = ["<fake_token_around_image>", "<global-img>", "<image>", "<video>"]
    tokenizer.add_special_tokens(["<|im_start|>", *pictures, "<end_of_utterance>"])
    return transformers.TokenizersBackend(tokenizer_object=tokenizer)


def qwen(kind):
    vocabulary, merges = tables_of(byte_level())
    tokenizer = transformers.Qwen2Tokenizer(vocabulary, merges, chat_template=TEMPLATES[kind])
    marks = ["im_start", "im_end", "vision_start", "vision_end", "image_pad", "video_pad"]
    tokenizer.add_tokens([f"<|{mark}|>" for mark in marks], special_tokens=True)
    tokenizer.add_tokens(["<think>", "</think>"])
    return tokenizer


def llama3():
    tokenizer = byte_level(
        pre_tokenizers.Split(Regex(LLAMA3_WORDS), "isolated"), ignore_merges=True
    )
    marks = ["begin_of_text", "start_header_id", "end_header_id", "eot_id"]
    tokenizer.add_special_tokens([f"<|{mark}|>" for mark in marks])
    return transformers.TokenizersBackend(
        tokenizer_object=tokenizer, chat_template=TEMPLATES["llama3"]
    )


def llama2(**options):
    learner = Tokenizer(models.BPE())
    learner.normalizer = normalizers.Replace("\n", " ")
    learner.pre_tokenizer = pre_tokenizers.Metaspace()
    learner.train_from_iterator(CORPUS, trainers.BpeTrainer(vocab_size=150, show_progress=False))
    learnt, merges = tables_of(learner)
    tokens = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256))]
    tokens += sorted(learnt, key=learnt.get)
    vocabulary = {token: index for index, token in enumerate(tokens)}
    tokenizer = transformers.LlamaTokenizer(vocabulary, merges, add_bos_token=True, **options)
    tokenizer.add_tokens(["<image>"], special_tokens=True)
    return tokenizer
