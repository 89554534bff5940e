"""Names and descriptions, on whole documents through the shipped models."""

import pytest
from hybrid_openie.routers import Pipeline


@pytest.fixture(scope="module")
def pipeline():
    return Pipeline()


def entities(pipeline, text, title=None):
    """The entity of the last mention with each wording."""
    return {text[m.start : m.end]: m.entity for result in pipeline.extract(text, title=title) for m in result.mentions}


@pytest.mark.parametrize(
    ("text", "short", "full"),
    [
        ("She moved to the United States in 1990. She left the U.S. in 1995.", "U.S.", "United States"),
        ("He joined the United States Navy. The U.S. Navy sent him to Japan.", "U.S. Navy", "United States Navy"),
        ("The Nordic Broadcasting Corporation is in Oslo. The NBC has ten channels.", "NBC", "Nordic Broadcasting Corporation"),
        ("The U.S. Securities and Exchange Commission sued. The SEC won.", "SEC", "U.S. Securities and Exchange Commission"),
        ("We used LSI (laser speckle imaging). LSI shows blood flow.", "LSI", "laser speckle imaging"),
        ("William Reyl founded the shop. Bill Reyl sold it in 1950.", "Bill Reyl", "William Reyl"),
        ("The town lies on the Hudson River. A bridge crosses the Hudson.", "Hudson", "Hudson River"),
        ("She was born in New York City. She left New York in 1990.", "New York", "New York City"),
        ("Anna Lind (née Berg; born 3 May 1950) is a Swedish singer.", "Berg", "Anna Lind"),
        ("The Cranford Protocol or Cranford Agreement was a promise.", "Cranford Agreement", "Cranford Protocol"),
        ("Ivan Petrov (Russian: Иван Сергеевич Петров) is a chess player.", "Иван Сергеевич Петров", "Ivan Petrov"),
        ("Peter Reyl was a poet. He wrote under the pen names Hans Berg and Karl Lind.", "Karl Lind", "Peter Reyl"),
        ('Alabama is a state. Alabama is also known as the "Heart of Dixie".', "Heart of Dixie", "Alabama"),
    ],
)  # fmt: skip
def test_one_entity(pipeline, text, short, full):
    assert entities(pipeline, text).get(short) == full


@pytest.mark.parametrize(
    ("title", "text", "wording", "entity"),
    [
        ("Low Tide", "Low Tide (Lav Vann) is a 1998 film.", "Lav Vann", "Low Tide"),
        ("Tullgarn Palace", "Tullgarn Palace is in Sweden. Tullgarn was built in 1720.", "Tullgarn", "Tullgarn Palace"),
        ("Leeds Castle", "Leeds Castle is a castle in Leeds. Leeds lies in Kent.", "Leeds", "Leeds"),
        ("Hooshang Reyl", "Houshang Reyl (1920–2014) was an architect.", "Houshang Reyl", "Hooshang Reyl"),
        ("Jerry Maguire", "Jerry Maguire is a 1996 film. Maguire is an agent.", "Maguire", "Maguire"),
    ],
)
def test_under_a_title(pipeline, title, text, wording, entity):
    assert entities(pipeline, text, title).get(wording) == entity


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("Winnie Verloc kept a shop. Mr Verloc went out. Mrs Verloc stayed.", "Winnie Verloc", "Mr Verloc"),
        ("She moved to New York City. She was born in Albany, New York.", "New York", "New York City"),
        ("She moved to Mexico City. She left Mexico in 1990.", "Mexico", "Mexico City"),
        ("The Blue Nile rises in Ethiopia. Egypt depends on the Nile.", "Nile", "Blue Nile"),
        ("Peter Reyl (born 1900 in Kristiania, now Oslo) was a painter.", "Oslo", "Peter Reyl"),
        ("Turner is in Illinois. It was named for John Turner. Turner grew.", "Turner", "John Turner"),
        ('Ines Varga is a singer. Her album "Ines" came out in 1998.', "Ines", "Ines Varga"),
        ("Mrs Horace Jason waved. Horace joined the army.", "Horace", "Mrs Horace Jason"),
        ("Peter Varga or Anna Varga is the owner.", "Peter Varga", "Anna Varga"),
        ("Low Tide (director: Tomas Reyl) is a 1998 film.", "Low Tide", "Tomas Reyl"),
        ("Peter Reyl is best known as Tom Sawyer.", "Peter Reyl", "Tom Sawyer"),
        ("Peter Reyl is a poet and wrote one book. It is also known as Low Tide.", "Peter Reyl", "Low Tide"),
        ("Anna Lind (Stockholm, 3 May 1950) is a Swedish singer.", "Stockholm", "Anna Lind"),
    ],
)
def test_two_entities(pipeline, text, one, other):
    found = entities(pipeline, text)
    assert found[one] != found[other]


def test_a_surname_is_the_first_bearers_until_a_second_is_named(pipeline):
    text = "Peter Varga runs a shop. Varga was fined. Anna Varga paid. Varga left."
    found = [m.entity for result in pipeline.extract(text) for m in result.mentions]
    assert found == ["Peter Varga", "Peter Varga", "Anna Varga", "Varga"]


@pytest.mark.parametrize(
    ("text", "wording"),
    [
        ("They lived on Hurricane Street. A man crossed the street.", "the street"),
        ("I made a long video in May. In this video I bake bread.", "this video"),
        ("The court ruled against Altera Corp. in June. The Company recorded a loss.", "The Company"),
        ("Peter Reyl is a diplomat and an ambassador. Anna Lind served as the ambassador in 1990.", "the ambassador"),
    ],
)
def test_a_description_that_means_no_earlier_entity(pipeline, text, wording):
    assert wording not in entities(pipeline, text)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ('"We lost money," said Peter Reyl.', "We"),
        ('"We lost money," Tessel Ltd said. Tessel Ltd makes tiles.', "Tessel Ltd"),
        ('"I lost money," said Peter Reyl.', "Peter Reyl"),
    ],
)
def test_a_persons_we_is_not_rewritten(pipeline, text, phrase):
    (fact,) = [fact.resolved or fact for fact in pipeline.extract(text)[0].extractions if fact.relation == "lost"]
    assert fact.subject == phrase
