"""The word vectors that the pronoun ranker starts from: the teacher's own, cut down to their main directions."""

import torch
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from .teacher import ENCODER

_WIDTH, _MOST_WORDS, _SPREAD = 48, 22_000, 0.5


def word_vectors() -> tuple[list[str], Tensor]:
    """Lower-case words, each with the vector of its commonest spelling. Row 0 is for any other word."""
    tokenizer, rows = AutoTokenizer.from_pretrained(ENCODER), dict[str, int]()
    for piece, row in sorted(tokenizer.get_vocab().items(), key=lambda item: item[1]):
        word = tokenizer.convert_tokens_to_string([piece]).lower()
        # A piece that opens a word has a space before it. Those that open none are wanted only if they are no word.
        if word.isascii() and (word[1:].isalpha() if word[0] == " " else len(word) < 4 and not word.isalnum()):
            rows.setdefault(word.strip(), row)
    words = [word for word in rows if word and word.isprintable()][:_MOST_WORDS]
    whole = AutoModel.from_pretrained(ENCODER).get_input_embeddings().weight.detach()[[rows[word] for word in words]]
    directions = torch.linalg.svd(whole - whole.mean(0), full_matrices=False).U[:, :_WIDTH]
    return words, torch.cat([torch.zeros(1, _WIDTH), directions * _SPREAD / directions.std()])
