"""The pronoun ranker in torch. `discourse/references/features.py` makes its inputs."""

import torch
from torch import Tensor, nn

from ...discourse.references.features import CANDIDATES, NOBODY, PLACES, TRAITS, VALUES
from ...syntax.features import DEPS

_CODES, _CODE_WIDTH, _PHRASE_WIDTH, _CONTEXT_WIDTH, _PAIR_WIDTH = 128, 16, 64, 16, 48
_STEPS_UP, _FARTHEST = 4, 47
# Which tokens are read, as steps from a phrase's head, its first token and its verb; and which more for a pronoun.
_OF_PHRASE = [(0, -1), (0, 0), (0, 1), (0, 2), (1, -1), (1, 0), (2, 0)]
_OF_PRONOUN = [(0, -2), (0, 3), (0, 4), (0, 5), (2, 1), (2, 2)]
_TIES = 8


def _tokens_near(tokens: Tensor, places: Tensor, steps: list[tuple[int, int]]) -> Tensor:
    columns, shifts = map(torch.tensor, zip(*steps))
    return tokens[(places.index_select(1, columns) + shifts).clamp(0, tokens.shape[0] - 1)].flatten(1)


class Network(nn.Module):
    """A BiLSTM reads the phrases in order. Each candidate is then scored with the pronoun, and against the others."""

    def __init__(self, vectors: Tensor, dropout: float = 0.22) -> None:
        super().__init__()
        width, state = vectors.shape[1] + _CODE_WIDTH, _PHRASE_WIDTH + 2 * _CONTEXT_WIDTH
        self.words: nn.Module = nn.Embedding.from_pretrained(vectors.clone(), freeze=False)
        self.codes, self.deps = nn.Embedding(_CODES, _CODE_WIDTH), nn.Embedding(len(DEPS) + 1, _CODE_WIDTH)
        self.traits = nn.Embedding(len(TRAITS) * VALUES, _PHRASE_WIDTH)
        self.ties = nn.Embedding(_TIES * (_FARTHEST + 1), _PAIR_WIDTH)
        self.ranks = nn.Parameter(torch.zeros(CANDIDATES, _PAIR_WIDTH))
        for table, spread in ((self.codes, 0.4), (self.deps, 0.4), (self.traits, 0.1), (self.ties, 0.02)):
            nn.init.normal_(table.weight, std=spread)
        self.phrase = nn.Linear(len(_OF_PHRASE) * width, _PHRASE_WIDTH)
        self.context = nn.LSTM(_PHRASE_WIDTH, _CONTEXT_WIDTH, bidirectional=True)
        self.pronoun = nn.Linear(state + len(_OF_PRONOUN) * width, state)
        self.as_pronoun, self.as_candidate = nn.Linear(state, 3 * _PAIR_WIDTH), nn.Linear(state, 2 * _PAIR_WIDTH)
        self.own, self.rivals = nn.Linear(_PAIR_WIDTH, _PAIR_WIDTH), nn.Linear(_PAIR_WIDTH, _PAIR_WIDTH)
        self.score, self.nobody = nn.Linear(_PAIR_WIDTH, 1), nn.Linear(_PAIR_WIDTH, 1)
        self.dropout = nn.Dropout(dropout)

    def _states(self, tokens: Tensor, phrases: Tensor, runs: int) -> Tensor:
        traits = self.traits(phrases[:, len(PLACES) :] + torch.arange(len(TRAITS)) * VALUES).sum(1)
        own = (self.phrase(_tokens_near(tokens, phrases, _OF_PHRASE)) + traits).relu()
        if runs == 1:  # apart, or the exported model would take `runs` as an input
            context = self.context(own[:, None])[0][:, 0]
        else:
            context = self.context(own.view(runs, -1, _PHRASE_WIDTH).transpose(0, 1))[0].transpose(0, 1).flatten(0, 1)
        return self.dropout(torch.cat([own, context], 1))

    def _ties(self, words: Tensor, heads: Tensor, pronouns: Tensor, candidates: Tensor) -> Tensor:
        """How each candidate stands to its pronoun. Both are rows of `PLACES`."""
        head, _, verb, sentence, paragraph, quotation = pronouns[:, None].unbind(2)
        its_head, _, its_verb, its_sentence, its_paragraph, its_quotation = candidates.unbind(2)
        above = [heads[head]]
        while len(above) < _STEPS_UP:
            above.append(heads[above[-1]])
        governors, nearness = torch.stack(above, 2), torch.arange(_STEPS_UP, 0, -1)
        ties = [
            head - its_head,
            sentence - its_sentence,
            paragraph - its_paragraph,
            (quotation == its_quotation) + 2 * (quotation > 0) + 4 * (its_quotation > 0),
            ((governors == its_verb[..., None]) * nearness).amax(2),
            ((governors == its_head[..., None]) * nearness).amax(2),
            ((governors == heads[its_verb][..., None]) * nearness).amax(2),
            (words[verb] == words[its_verb]).long(),
        ]
        return self.ties(torch.stack(ties, 2).clamp(0, _FARTHEST) + torch.arange(_TIES) * (_FARTHEST + 1)).sum(2)

    def forward(
        self, words: Tensor, codes: Tensor, deps: Tensor, heads: Tensor, phrases: Tensor, pronouns: Tensor,
        candidates: Tensor, runs: int = 1,
    ) -> Tensor:  # fmt: skip
        """Each candidate's chance, and last that of none. Training cuts the phrases into `runs` of one length."""
        tokens = self.dropout(torch.cat([self.words(words), self.codes(codes) + self.deps(deps)], 1))
        states, places = self._states(tokens, phrases, runs), phrases[:, : len(PLACES)]
        asked = self.pronoun(torch.cat([states[pronouns], _tokens_near(tokens, places[pronouns], _OF_PRONOUN)], 1))
        added, factor, alone = self.as_pronoun(asked.relu())[:, None].split(_PAIR_WIDTH, 2)
        its_added, its_factor = self.as_candidate(states)[candidates].split(_PAIR_WIDTH, 2)
        ties = self._ties(words, heads, places[pronouns], places[candidates]) + self.ranks
        is_there = (candidates != NOBODY)[..., None].float()
        pairs = (added + its_added + factor * its_factor + ties).relu() * is_there
        rivals = self.rivals(pairs.amax(1, keepdim=True))
        scores = self.score((self.own(pairs) + rivals).relu() + pairs) + (is_there - 1) * 1e4
        return torch.cat([scores, self.nobody((alone + rivals).relu())], 1)[..., 0].softmax(1)
