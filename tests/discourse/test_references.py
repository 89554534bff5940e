"""References, on whole documents through the shipped models."""

import gc
import random
from dataclasses import asdict

import pytest
from hybrid_openie.discourse.references.names import read_name
from hybrid_openie.discourse.references.short_names import is_same_person
from hybrid_openie.discourse.sections import split
from hybrid_openie.routers import METHODS, Pipeline

BAKER = "Ines Varga is a baker. She founded Norvik."


@pytest.fixture(scope="module")
def pipeline():
    return Pipeline()


def entities(pipeline, text, title=None):
    """The entity of the last mention with each wording."""
    return {text[m.start : m.end]: m.entity for result in pipeline.extract(text, title=title) for m in result.mentions}


def triples(pipeline, text, title=None):
    facts = [fact.resolved or fact for result in pipeline.extract(text, title=title) for fact in result.extractions]
    return [(fact.subject, fact.relation, fact.object) for fact in facts]


def test_a_sentence_has_its_mentions_and_a_fact_its_resolved_form(pipeline):
    first, second = pipeline.extract(BAKER)
    assert list(map(asdict, second.mentions)) == [
        {"start": 23, "end": 26, "entity": "Ines Varga", "type": "PERSON", "refers_to": (0, 10)},
        {"start": 35, "end": 41, "entity": "Norvik", "type": "ORG", "refers_to": None},
    ]
    (fact,) = second.extractions
    assert (fact.subject, fact.spans.subject) == ("She", [(23, 26)])
    assert asdict(fact.resolved) == {
        "subject": "Ines Varga",
        "relation": "founded",
        "object": "Norvik",
        "arguments": [],
    }
    assert first.extractions[0].resolved is None


@pytest.mark.parametrize("method", METHODS)
def test_every_method_resolves(method):
    assert ("Ines Varga", "founded", "Norvik") in triples(Pipeline(method), BAKER)


@pytest.mark.parametrize("method", ["auto", "reverb"])
def test_a_first_name_that_the_tagger_missed_is_part_of_the_name(method):
    (sentence,) = Pipeline(method).extract("Ines Varga was born in Oslo.")
    assert sentence.mentions[0].entity == "Ines Varga"


def test_it_can_be_turned_off():
    results = Pipeline(resolve=False).extract(BAKER)
    assert [(result.mentions, result.extractions[0].resolved) for result in results] == [([], None)] * 2


def test_sentences_in_a_list_stay_apart(pipeline):
    _, second = pipeline.extract_sentences(["Ines Varga is a baker.", "She founded Norvik."])
    assert [mention.entity for mention in second.mentions] == ["Norvik"]


@pytest.mark.parametrize(
    ("text", "wording", "entity"),
    [
        ("Ines Varga was born in Oslo.", "Ines Varga", "Ines Varga"),
        ("Tomas Reyl left in May. Mr Reyl denied the charges.", "Mr Reyl", "Tomas Reyl"),
        ("Mr Reyl has resigned\n\nThe chairman, Tomas Reyl, left in May.", "Mr Reyl", "Tomas Reyl"),
        ("Walter P. Kingsley wrote it. Walter Kingsley died in 1950.", "Walter Kingsley", "Walter P. Kingsley"),
        ("Tessel Holdings Inc. makes tiles. Tessel employs 40 people.", "Tessel", "Tessel Holdings Inc."),
        ("The Nordic Timber Council (NTC) met in Oslo. The NTC has ten members.", "NTC", "Nordic Timber Council"),
        ("We used laser speckle imaging (LSI). LSI shows blood flow.", "LSI", "laser speckle imaging"),
        ("Margit Solberg, known as Maggie, sang in Oslo. Maggie died in 1990.", "Maggie", "Margit Solberg"),
        ("Low Tide is a 1998 film by Tomas Reyl. The film won two prizes.", "The film", "Low Tide"),
        ("Tessel Ltd is a Dutch company. Sales fell in May. The firm cut 40 jobs.", "The firm", "Tessel Ltd"),
        ("Ines Varga, 34, won the race. The 34-year-old was born in Leeds.", "The 34-year-old", "Ines Varga"),
        ('Tessel Ltd (the "Supplier") makes tiles. The Supplier shall deliver them.', "The Supplier", "Tessel Ltd"),
        ("They bought an old mill in 1990. The mill burned down.", "The mill", "the old mill"),
        ("Ines Varga met Peter Reyl in Oslo. She hired him in 2004.", "him", "Peter Reyl"),
        ("Tessel Ltd is a Dutch company. It is famous for its tiles.", "It", "Tessel Ltd"),
        ("The old pump broke in May. It was replaced in June.", "It", "the old pump"),
        ("In her first book, Ines Varga describes Szeged.", "her", "Ines Varga"),
        ("Tessel is a Dutch company. It makes tiles.", "It", "Tessel"),
        ("Tomas Reyl (; born 1947) is a French author. He wrote six novels.", "He", "Tomas Reyl"),
        ("Beavers are rodents. Beavers use their teeth to fell trees.", "their", "beavers"),
        ('"I sold the shop," Ines Varga said.', "I", "Ines Varga"),
        ('"The year was hard. We lost money," said Peter Reyl.', "We", "Peter Reyl"),
        ('Ines Varga is a baker. "I sold the shop," she told Peter Reyl.', "I", "Ines Varga"),
    ],
)
def test_what_is_resolved(pipeline, text, wording, entity):
    assert entities(pipeline, text).get(wording) == entity


@pytest.mark.parametrize(
    ("text", "wording"),
    [
        ("Tessel is a Dutch company. It is hard to make tiles.", "It"),
        ("Tessel Ltd is a Dutch company. It is said that tiles last.", "It"),
        ("Tessel Ltd is a Dutch company. It seems that tiles last.", "It"),
        ("Tessel Ltd is a Dutch company. It was in 1891 that the mill closed.", "It"),
        ("The sheriff talked to the clerk because she needed help.", "she"),
        ("The CEO called the cashier because she was angry. She wanted her money.", "She"),
        ("In their view, the law is unfair.", "their"),
        ("The nurse thanked the driver because she was kind.", "she"),
        ("Peter Reyl is a baker. She sells bread.", "She"),
        ("Ines Varga is a baker. I buy bread there.", "I"),
        ("Ines Varga saw her.", "her"),
        ("Low Tide is a song. The song was released as their first single.", "their"),
        ("A tenant must leave if he or she pays late.", "he"),
        ('The page says: "We sell tiles."', "We"),
        ("No student lost his way.", "his"),
        ("Low Tide is a film. The film that won was longer.", "The film"),
        ("Tessel Ltd and Norvik Ltd signed a deal. The company made a loss.", "The company"),
        ("Apple Inc. makes phones. Ines ate an apple.", "an apple"),
    ],
)
def test_what_is_left_alone(pipeline, text, wording):
    assert wording not in entities(pipeline, text)


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("Peter Varga and Anna Varga run a shop. Varga was fined.", "Peter Varga", "Anna Varga"),
        ("Peter Varga and Anna Varga run a shop. Varga was fined.", "Varga", "Anna Varga"),
        ("Peter Varga runs a shop. Mrs Varga keeps the books.", "Peter Varga", "Mrs Varga"),
        ("Peter Varga founded the shop. Peter Varga Jr. sold it.", "Peter Varga", "Peter Varga Jr."),
        ("A mill in Norway, known as Tessel, burned. Norway mourned.", "Norway", "Tessel"),
        ("George Lincoln was a judge. The court sat in Lincoln, Nebraska.", "George Lincoln", "Lincoln"),
    ],
)
def test_two_stay_two(pipeline, text, one, other):
    found = entities(pipeline, text)
    assert found[one] != found[other]


@pytest.mark.parametrize(
    ("short", "full", "fits"),
    [
        ("T. Reyl", "Tomas J. Reyl", True),
        ("Chris Reyl", "Christopher Reyl", True),
        ("Paul Reyl", "Paula Reyl", False),
        ("Sir Tomas", "Tomas Reyl", True),
        ("Mr Tomas", "Tomas Reyl", False),
        ("Mr Reyl", "Sarah Reyl", False),
        ("John Reyl", "Mrs John Reyl", False),
        ("Bjorn Lind", "Björn Erik Lind", True),
        ("Bob Reyl", "Robert Reyl", True),
        ("Arc", "Joan of Arc", False),
        ("Smith", "Mr Smith Goes to Washington", False),
    ],
)
def test_short_names_of_people(short, full, fits):
    assert is_same_person(read_name(short), read_name(full)) == fits


@pytest.mark.parametrize(
    ("title", "text", "fact"),
    [
        ("Peter Reyl (chess player)", "Reyl won the cup.", ("Peter Reyl (chess player)", "won", "the cup")),
        ("Peter Reyl", "He won the cup.", ("Peter Reyl", "won", "the cup")),
        ("Low Tide (film)", "The film won a prize.", ("Low Tide (film)", "won", "a prize")),
        ("Blue (Ada Lind album)", "Blue is an album. It won a prize.", ("Blue (Ada Lind album)", "won", "a prize")),
        ("Norvik, Ohio", "Norvik is a village. It has a school.", ("Norvik, Ohio", "has", "a school")),
        ("Ines Varga", "Ines Varga was a film and voice actress. She won a prize.", ("Ines Varga", "won", "a prize")),
        ("Council votes to close mill", "It employs ten people.", ("It", "employs", "ten people")),
        (None, "Ines Varga is a baker. Her shop sells bread.", ("Ines Varga's shop", "sells", "bread")),
    ],
)
def test_resolved_facts(pipeline, title, text, fact):
    assert fact in triples(pipeline, text, title)


def test_what_only_the_title_names_refers_to_nothing(pipeline):
    (mention,) = pipeline.extract("He won the cup.", title="Peter Reyl")[0].mentions
    assert (mention.entity, mention.type, mention.refers_to) == ("Peter Reyl", "PERSON", None)


def test_the_text_outweighs_the_tagger_on_a_type(pipeline):
    assert pipeline.extract("Anna Lind is a 1998 Swedish film.")[0].mentions[0].type == "WORK"


def test_two_entities_never_share_a_description(pipeline):
    text = "A mill stood in Leeds. The mill burned. A mill opened in York. The mill grew."
    found = [m.entity for result in pipeline.extract(text) for m in result.mentions if "mill" in m.entity]
    assert found == ["the mill", "the mill", "the mill (2)", "the mill (2)"]


PIECES = (
    'Ines Varga|Mr Reyl|Tomas Reyl|Norvik Ltd|( NTC )|Nordic Timber Council|she|her|his|it|its|they|I|we|said|is a|film|the film|a mill|the mill|known as|and|of|,|.|.|"|"|\'s|:\n\n- |\n- |\n\n|The|Jr.|II|the 34-year-old|(|)|founded'
).split("|")


def assert_sound(results):
    spans = {(m.start, m.end): m.entity for result in results for m in result.mentions}
    for result in results:
        for mention in result.mentions:
            assert result.start <= mention.start < mention.end <= result.end
            assert mention.refers_to is None or spans[mention.refers_to] == mention.entity


@pytest.mark.parametrize("method", ["auto", "reverb"])
def test_mentions_are_sound_in_any_text_and_in_any_batch(method):
    pipeline, choose = Pipeline(method), random.Random(0)
    texts = [" ".join(choose.choices(PIECES, k=choose.randint(1, 50))) for _ in range(150)]
    titles = choose.choices([None, "Norvik (film)", "Tomas Reyl", "The", "(", "Ines Varga, Ohio"], k=len(texts))
    together = pipeline.extract_items(item for n, text in enumerate(texts) for item in split(text, n, titles[n]))
    assert not [result.error for result in together if "internal" in (result.error or "")]
    for number, text in enumerate(texts):
        results = [result for result in together if result.document == number]
        assert_sound(results)
        if number % 10 == 0:
            assert results == pipeline.extract(text, number, title=titles[number])


def test_resolving_leaves_no_cycles_for_the_paused_collector(pipeline):
    text = f'{BAKER} "I like the company," she said. Her shop and a mill stand there.'
    pipeline.extract(text)
    left = []
    for resolve in (False, True):
        own = Pipeline(resolve=resolve)
        gc.collect()
        gc.disable()
        own.extract(text)
        left.append(gc.collect())
        gc.enable()
    assert left[0] == left[1]
