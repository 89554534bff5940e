import pytest
from hybrid_openie.routers import Pipeline
from hybrid_openie.syntax.language import require_english
from hybrid_openie.syntax.networks import shipped_models
from hybrid_openie.syntax.splitter import split_sentences


def refusal(text):
    try:
        require_english(shipped_models().tokenize(text))
    except ValueError as error:
        return str(error)
    return None


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Die Mühle wurde im Jahr 1840 von einem Bäcker gebaut.", "German"),
        ("Der Hund schläft.", "German"),
        ("DER HUND SCHLÄFT NICHT.", "German"),
        ("Der Film The Lord of the Rings wurde in Neuseeland gedreht.", "German"),
        ("“Le chat est sur la table.”", "French"),
        ("Juan vive en Madrid con su hermana.", "Spanish"),
        ("Il mulino è stato costruito nel 1840.", "Italian"),
        ("Hij is een bakker.", "Dutch"),
        ("O moinho não foi vendido.", "Portuguese"),
        ("Anna bor i Lund och är lärare.", "Swedish"),
        ("Mylly on rakennettu vuonna 1840.", "Finnish"),
        ("Młyn został zbudowany w 1840 roku.", "Polish"),
        ("Bu değirmen çok eski.", "Turkish"),
        ("Dia tinggal di Jakarta.", "Indonesian"),
        ("Москва стоит на реке.", "Cyrillic script"),
        ("Linux 是一个操作系统。", "Chinese script"),
        ("القاهرة مدينة كبيرة.", "Arabic script"),
    ],
)
def test_other_languages_are_named(text, language):
    assert language in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "Otters eat crayfish.",
        "Zyxin phosphorylates Akt.",
        "Ludwig Mies van der Rohe met José de la Cruz.",
        "He wrote À la recherche du temps perdu.",
        "Escherichia coli inhibits Candida albicans in vitro.",
        "Res ipsa loquitur applies.",
        "Ex parte Virginia, 100 U.S. 339, 346 (1880).",
        "Moscow (Russian: Москва, столица России) is big.",
        "TNF-α binds NF-κB.",
        "Um.",
        "12 + 7 = 19",
        "",
    ],
)
def test_english_passes(text):
    assert refusal(text) is None


def test_a_foreign_sentence_keeps_its_place_and_costs_no_other():
    before, foreign, after = Pipeline().extract("Ada owns a mill. Die Mühle ist sehr alt. Tom rents it.")
    assert (foreign.extractions, foreign.start) == ([], 17)
    assert "not in English" in foreign.error
    assert before.extractions and after.extractions


def test_next_to_no_running_text_is_refused(genres):
    sentences = [text[start:end] for text in genres for start, end in split_sentences(text)]
    assert sum(refusal(text) is not None for text in sentences) < len(sentences) / 1000
