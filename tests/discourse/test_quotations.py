import pytest
from readings import EXTRACTORS, asserted, reasons

MIDDLE, OUTSIDE = "My partner | forged | the cheques", "Norvik | makes | pumps"


@pytest.mark.parametrize("method", EXTRACTORS)
@pytest.mark.parametrize(
    "quotation",
    [
        '"I am innocent. {} I knew nothing," the clerk said.',
        "“I am innocent. {} I knew nothing,” the clerk said.",
        "'I am innocent. {} I didn't know,' the clerk said.",
        "‘The boys’ story is a lie. {} I didn’t know,’ the clerk said.",
        'The clerk said: "I am innocent. {} I knew nothing."',
        '"I am innocent," the clerk said. "Look at the books. {} I knew nothing."',
        '"Stop!" the clerk said. "Look at the books. {} I knew nothing."',
        'The clerk said, "I am innocent.\n\n"Look at the books. {} Ask him.\n\n"I knew nothing."',
        '"I am innocent. {}\n"I knew nothing," the clerk said.',
        'The clerk said: "I am innocent.\n\n{}\n\nI knew nothing."',
        '"He wanted a 27" screen. {} I knew nothing," the clerk said.',
        '"I said "no" to him. {} I knew nothing," the clerk said.',
        "\"He said 'sign here'. {} I knew nothing,\" the clerk said.",
        '"I am innocent.\n{}\nI knew nothing," the clerk said.',
        "The clerk said:\n\nLook at the books. {}",
    ],
)
def test_a_middle_sentence_belongs_to_the_speaker(method, quotation):
    text = f"{quotation.format('My partner forged the cheques.')}\n\nNorvik makes pumps."
    found = reasons(text, method)
    assert [(kind, speaker.lower()) for kind, speaker in found[MIDDLE]] == [("attribution", "the clerk said")]
    assert found[OUTSIDE] == []


@pytest.mark.parametrize(
    "text",
    [
        'The pipe is 5" wide. {} The rod is 3" long.',
        'He said "the firm will win. {} The pipe is 5" wide.',
        'He said "the firm will win. {} It sells "green" tea.',
        '"The firm will win.\n\n{}\n\nIt sells "green" tea.',
        "The firm grew in the '90s. {} It has the workers' trust.",
        "'Tis a fine firm. {} It moved to 'Frisco. The shop is the workers'.",
        "It is also called ‘Olya. {} The shop is the Smiths’.",
        'The firm will win," he said. {} "It is small," he added.',
        '"It is small." {} "It will win."',
    ],
)
def test_a_stray_mark_swallows_nothing(text):
    assert OUTSIDE in asserted(text.format("Norvik makes pumps."))


def test_an_unclosed_quotation_goes_on_while_the_voice_does():
    assert asserted('"I am innocent. My partner forged the cheques. Norvik makes pumps.') == [OUTSIDE]


@pytest.mark.parametrize(
    ("text", "speaker"),
    [
        ('"I left. {} I wept," Bronson, 49, told the court.', "Bronson told the court"),
        ('Ann Lee, a clerk, said that "I left. {} I wept."', "Ann Lee said"),
        ('"I left," said Tom.\n\n"I stayed. {} I wept."', '"'),
    ],
)
def test_the_speaker_is_named_only_where_the_text_does(text, speaker):
    assert reasons(text.format("My partner forged the cheques."))[MIDDLE] == [("attribution", speaker)]


def test_a_bare_report_is_no_fact():
    assert asserted("“Go home!” he shouted. She said:\n\n“Never.”") == []
