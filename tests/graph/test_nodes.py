"""Which phrases are one node."""

import pytest
from hybrid_openie.graph.memory import merge_results
from written import document


def merge(*documents):
    """Each is a list of sentences, or one sentence, or results."""
    texts = [[one] if isinstance(one, str | tuple) else one for one in documents]
    return merge_results(
        result
        for number, sentences in enumerate(texts)
        for result in (document(number, *sentences) if isinstance(sentences[0], str | tuple) else sentences)
    )


def triples(graph):
    return [(fact.subject, fact.relation, fact.object) for fact in graph.facts]


def subjects(*documents):
    """How many nodes the subjects of the facts "grew" are."""
    return len({fact.subject_id for fact in merge(*documents).facts if fact.relation == "grew"})


WHO = (
    "The [World Health Organization||ORG] ([WHO|World Health Organization|ORG]) grew.",
    "The World Health Organization / grew",
)
TWAIN = ("[Samuel Clemens||PERSON], known as [Twain|Samuel Clemens|PERSON], grew.", "Samuel Clemens / grew")


def test_a_node_has_a_name_a_type_and_aliases():
    graph = merge(["[Bernie Ebbers||PERSON] / led / [WorldCom||ORG]", "[Mr Ebbers|Bernie Ebbers|PERSON] / resigned", "[He|Bernie Ebbers|PERSON] / left / [it|WorldCom|ORG]"])  # fmt: skip
    assert [(n.name, n.type, n.aliases) for n in graph.nodes] == [("Bernie Ebbers", "PERSON", ["Mr Ebbers"]), ("WorldCom", "ORG", [])]  # fmt: skip
    assert triples(graph)[1:] == [("Bernie Ebbers", "resigned", ""), ("Bernie Ebbers", "left", "WorldCom")]
    assert graph.facts[1].object_id is None


@pytest.mark.parametrize(
    "documents",
    [
        ["[Ines Varga||PERSON] / grew", "[Ines Varga||PERSON] / grew"],
        ["[Norvik||ORG] / grew", "[Norvik] / grew", "Norvik / grew"],
        ["[Apple Inc.||ORG] / grew", "[Apple||ORG] / grew"],
        ["the [U.S.||PLACE] / grew", "The [US||PLACE] / grew"],
        ["[J.R.R. Tolkien||PERSON] / grew", "[J. R. R. Tolkien||PERSON] / grew"],
        ["Beavers / grew", ("Then beavers grew.", "beavers / grew")],
        [WHO, "The [WHO||ORG] / grew"],
        [TWAIN, "[Twain||PERSON] / grew"],
        [["[Ada King Lovelace||PERSON] / wrote", "[Ada Lovelace|Ada King Lovelace|PERSON] / grew"], "[Ada Lovelace||PERSON] / grew"],
        [document("a", "[Plato||PERSON] / grew", title="Plato"), "[Plato||PERSON] / grew"],
        [document("a", "[Kevin Wayne Durant||PERSON] / grew", title="Kevin Durant"), "[Kevin Durant||PERSON] / grew"],
        ["Ines [Varga||PERSON] / grew", "[Ines Varga||PERSON] / grew"],
        [["A mill / grew", "The mill / grew"]],
        [("[Mumbai||PLACE], formerly [Bombay|Mumbai|PLACE], grew.", "Mumbai / grew"), ("[Bombay||PLACE], now called [Mumbai|Bombay|PLACE], grew.", "Bombay / grew")],
    ],
)  # fmt: skip
def test_one_node(documents):
    assert subjects(*documents) == 1


@pytest.mark.parametrize(
    "documents",
    [
        ["[Apple||ORG] / grew", "An apple / grew"],
        [("Then Apple grew.", "Apple / grew"), ("Then apple grew.", "apple / grew")],
        ["the [WHO||ORG] / grew", "[The Who||ORG] / grew"],
        ["The WHO / grew", "The Who / grew"],
        ["[Washington||ORG] / grew", "[Washington||PLACE] / grew"],
        ["[Varga||PERSON] / grew", "[Varga||PERSON] / grew"],
        ["Mr Varga / grew", "Mr Varga / grew"],
        ["[J. Varga||PERSON] / grew", "[J. Varga||PERSON] / grew"],
        [["[Ines Varga||PERSON] / wrote", "[Varga|Ines Varga|PERSON] / grew"], "[Varga] / grew"],
        ["[Green|Green (R.E.M. album)|WORK] / grew", "[Green|Green (Steve Hillage album)|WORK] / grew"],
        ["[Jo Lee|Jo Lee (poet)|PERSON] / grew", "[Jo Lee||PERSON] / grew"],
        [["The [Supreme Court of India||ORG] / sat", "The [Supreme Court|Supreme Court of India|ORG] / grew"], "The [Supreme Court||ORG] / grew"],
        [WHO, "[WHO||WORK] / grew"],
        [["[Bob Thiele Louis Armstrong||PERSON] / sang", "[Louis Armstrong|Bob Thiele Louis Armstrong|PERSON] / grew"], "[Louis Armstrong||PERSON] / grew"],
        [["[Martin Van Buren||PERSON] / ran", "[Van Buren|Martin Van Buren|PERSON] / grew"], "[Van Buren||PERSON] / grew"],
        [("[Saw Kill||PLACE], known as [Mill Creek|Saw Kill|PLACE], grew.", "Saw Kill / grew"), "[Mill Creek||PLACE] / grew"],
        ["[De Vries||PERSON] / grew", "[De Vries||PERSON] / grew"],
        [("The [Nova Scotia New Democratic Party||ORG] ([NDP|Nova Scotia New Democratic Party|ORG]) grew.", "The Nova Scotia New Democratic Party / grew"), "The [NDP||ORG] / grew"],
        [("The [United State of Atlanta] ([USA|United State of Atlanta]) grew.", "The United State of Atlanta / grew"), "The [USA] / grew"],
        [("[Norvik], known as [Oslo|Norvik], grew.", "Norvik / grew"), "[Oslo||PLACE] / grew"],
        [document("a", "[Jo Ann Lee||PERSON] / grew", title="Jo Lee (poet)"), "[Jo Lee||PERSON] / grew"],
        [("A label in [Ohio||PLACE], known as [Utah|Ohio|PLACE], grew.", "Ohio / grew"), "[Utah||PLACE] / grew"],
        [document("a", ["[Ohio||PLACE] and [Utah|Ohio|PLACE] grew.", "Ohio / grew"], title="Utah"), "[Utah||PLACE] / grew"],
        ["The film / grew", "The film / grew"],
        ["The [Company||ORG] / grew", "The [Company||ORG] / grew"],
        ["The Prime Minister / grew", "The Prime Minister / grew"],
        ["Last year / grew", "Last year / grew"],
        ["A man / grew", "A man / grew"],
        ["Two men / grew", "Two men / grew"],
        ["The mayor of [Leeds||PLACE] / grew", "The mayor of [Leeds||PLACE] / grew"],
        ["[It|the mill] / grew", "[It|the mill] / grew"],
        ["[C||PRODUCT] / grew", "[C++||PRODUCT] / grew"],
        [document(1, "The firm / grew", source="a.csv"), document(1, "The firm / grew", source="b.csv")],
        ["The northern [United States||PLACE] / grew", "The [United States||PLACE] / grew"],
        ["The enemies of [Tomas Reyl||PERSON] / grew", "[Tomas Reyl||PERSON] / grew"],
    ],
)  # fmt: skip
def test_two_nodes(documents):
    assert subjects(*documents) == 2


def test_a_joined_node_goes_by_its_commonest_name_that_is_no_acronym():
    assert merge(WHO, *["The [WHO||ORG] / grew"] * 5).nodes[0].name == "World Health Organization"
    assert merge(TWAIN, *["[Twain||PERSON] / grew"] * 5).nodes[0].name == "Twain"


def test_an_alias_that_two_entities_have_joins_neither():
    rival = (
        "The [Wild Heart Orchestra||ORG] ([WHO|Wild Heart Orchestra|ORG]) grew.",
        "The Wild Heart Orchestra / grew",
    )
    assert subjects(WHO, rival, "The [WHO||ORG] / grew") == 3


def test_a_description_before_a_name_is_kept_as_a_fact_once():
    text = "The film director [Tomas Reyl||PERSON] left."
    facts = [("Tomas Reyl", "left", ""), ("Tomas Reyl", "is", "film director")]
    assert triples(merge((text, "The film director Tomas Reyl / left"))) == facts
    assert triples(merge((text, "The film director Tomas Reyl / left", "Tomas Reyl / is / film director"))) == facts
    assert triples(merge("The young [Tomas Reyl||PERSON] / left")) == facts[:1]


def test_what_a_thing_is_said_to_be_is_one_fact_but_no_hub():
    graph = merge(
        "[Ely||PLACE] / is / a city",
        ("Yes, [Ely||PLACE] is a city.", "Ely / is / a city"),
        "[Bath||PLACE] / is / a city",
    )
    assert ([fact.count for fact in graph.facts], len(graph.nodes)) == ([2, 1], 4)


def test_names_in_a_relation_or_a_longer_phrase_are_links():
    (fact,) = merge("[Jo Lee||PERSON] / sold [Norvik||ORG] to / the mayor of [New York||PLACE]").facts
    assert {link.name for link in fact.links} == {"Norvik", "New York"}
    (old,) = merge("Jo Lee / sold Norvik to / the mayor of New York").facts
    assert {link.name for link in old.links} == {"Norvik", "New York"}


def test_a_name_that_no_fact_holds_is_linked_to_the_nearest():
    text = "[Jo Lee||PERSON] (of [Ely||PLACE]) sings, and [Al Roy||PERSON] (of [Bath||PLACE]) paints."
    facts = merge((text, "Jo Lee / sings", "Al Roy / paints")).facts
    assert [[link.name for link in fact.links] for fact in facts] == [["Ely"], ["Bath"]]


def test_a_name_within_a_name_is_a_link_if_it_is_known_as_a_place():
    graph = merge("The [University of Leeds||ORG] / owns / the [Museum of Modern Art||ORG]", "[Leeds||PLACE] / grew")
    assert ([link.name for link in graph.facts[0].links], len(graph.nodes)) == (["Leeds"], 3)


def test_only_an_idle_capital_is_dropped():
    assert (
        merge(("In Canada, beavers built dams.", "beavers / built dams In / Canada")).facts[0].relation
        == "built dams in"
    )
    assert merge(("[Norvik||ORG] Jo sold to Al.", "Jo / sold Norvik to / Al")).facts[0].relation == "sold Norvik to"


def test_a_fact_about_a_name_keeps_both():
    graph = merge(("[Mumbai||PLACE], formerly [Bombay|Mumbai|PLACE], grew.", "Mumbai / was formerly / Bombay"))
    assert (triples(graph), len(graph.nodes)) == ([("Mumbai", "was formerly", "Bombay")], 1)
