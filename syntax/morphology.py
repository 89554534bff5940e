"""Verb lemmas and inflections, by rule and a list of the irregular verbs."""

from functools import cache, lru_cache
from pathlib import Path

from .tables import read_lines

BASE_VERBS = Path(__file__).parent / "weights" / "verbs.txt.gz"

_IRREGULAR_VERBS = """
be am is are was were been being 'm 're 's; have has had having 've; do does did done; go goes went gone;
arise arose arisen; awake awoke awoken; bear bore born borne; beat beaten; become became; begin began begun;
bend bent; bind bound; bite bit bitten; bleed bled; blow blew blown; break broke broken; breed bred;
bring brought; build built; burn burnt; buy bought; catch caught; choose chose chosen; cling clung; come came;
creep crept; deal dealt; die dying; dig dug; draw drew drawn; dream dreamt; drink drank drunk;
drive drove driven; eat ate eaten; fall fell fallen; feed fed; feel felt; fight fought; find found; flee fled;
fling flung; fly flew flown; forbid forbade forbidden; foresee foresaw foreseen; forget forgot forgotten;
forgive forgave forgiven; freeze froze frozen; get got gotten; give gave given; grow grew grown; hang hung;
hear heard; hide hid hidden; hold held; keep kept; know knew known; lay laid; lead led; leap leapt;
learn learnt; leave left; lend lent; lie lain lying; light lit; lose lost; make made; mean meant; meet met;
mislead misled; mistake mistook mistaken; overcome overcame; oversee oversaw overseen;
overtake overtook overtaken; overthrow overthrew overthrown; pay paid; prove proven; rebuild rebuilt;
repay repaid; rewrite rewrote rewritten; ride rode ridden; ring rang rung; rise rose risen; run ran; say said;
see saw seen; seek sought; sell sold; send sent; shake shook shaken; shine shone; shoot shot; show shown;
shrink shrank shrunk; sing sang sung; sink sank sunk; sit sat; slay slew slain; sleep slept; slide slid;
speak spoke spoken; speed sped; spend spent; spin spun; spring sprang sprung; stand stood; steal stole stolen;
stick stuck; sting stung; strike struck; strive strove; swear swore sworn; sweep swept; swim swam swum;
swing swung; take took taken; teach taught; tear tore torn; tell told; think thought; throw threw thrown;
tie tying; undergo underwent undergone; understand understood; undertake undertook undertaken;
uphold upheld; wake woke woken; wear wore worn; weave wove woven; weep wept; win won;
withdraw withdrew withdrawn; withhold withheld; write wrote written
"""
_IRREGULAR = {form: forms[0] for forms in map(str.split, _IRREGULAR_VERBS.split(";")) for form in forms}
BE = frozenset(form for form, lemma in _IRREGULAR.items() if lemma == "be")


@cache
def _base_verbs() -> frozenset[str]:
    return frozenset(read_lines(BASE_VERBS))


def verb_lemma(form: str) -> str:
    """The base of a lower-case verb form; the form itself if no known verb inflects so."""
    return _lemma(form[:40])


@lru_cache(maxsize=20_000)
def _lemma(form: str) -> str:
    if form in _IRREGULAR:
        return _IRREGULAR[form]
    if form.endswith(("ies", "ied")):
        guesses = [form[:-3] + "y", form[:-1]]
    elif form.endswith(("ed", "ing")) and form not in _base_verbs():
        stem = form[: -2 if form.endswith("ed") else -3]
        # "hoping" is from "hope", but "singing" is not from "singe".
        guesses = [stem, stem + "e"] if stem.endswith("ing") else [stem + "e", stem]
        if stem[-1:] == stem[-2:-1]:
            guesses.append(stem[:-1])
    else:
        guesses = [form[:-1], form[:-2]] if form.endswith("s") and not form.endswith("ss") else []
    return next((guess for guess in guesses if guess in _base_verbs()), form)


def verb_forms(lemmas: str) -> frozenset[str]:
    """Every inflection of the listed verbs, and some misspellings that do no harm."""
    bases = frozenset(lemmas.split())
    forms = {form for form, lemma in _IRREGULAR.items() if lemma in bases}
    for base in bases:
        if base.endswith("e"):
            forms |= {base, base + "s", base + "d", base[:-1] + "ing", base + "ing"}
        else:
            forms |= {base + ending for ending in ("", "s", "ed", "ing", base[-1] + "ed", base[-1] + "ing")}
            forms |= {base[:-1] + "ies", base[:-1] + "ied"} if base.endswith("y") else {base + "es"}
    return frozenset(forms)
