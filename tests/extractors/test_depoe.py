"""Each rule on a hand-built parse."""

import pytest
from hybrid_openie.extractors.depoe import DepOE
from parses import parse, spelled

TRIPLES = {
    "object": ("Ada/NNP/nsubj/1 wrote/VBD/ROOT/1 notes/NNS/dobj/1", ["Ada | wrote | notes"]),
    "attribute": ("Ice/NN/nsubj/1 is/VBZ/ROOT/1 cold/JJ/acomp/1", ["Ice | is | cold"]),
    "no complement": ("Dams/NNS/nsubj/1 leak/VBP/ROOT/1", ["Dams | leak"]),
    "clause": (
        "Ada/NNP/nsubj/1 said/VBD/ROOT/1 it/PRP/nsubj/3 adds/VBZ/ccomp/1 numbers/NNS/dobj/3",
        ["Ada | said | it adds numbers", "it | adds | numbers ?"],
    ),
    "object and preposition": (
        "Ada/NNP/nsubj/1 met/VBD/ROOT/1 Bob/NNP/dobj/1 in/IN/prep/1 Bath/NNP/pobj/3",
        ["Ada | met | Bob", "Ada | met Bob in | Bath"],
    ),
    "two objects": ("Ada/NNP/nsubj/1 gave/VBD/ROOT/1 Bob/NNP/dative/1 books/NNS/dobj/1", ["Ada | gave books to | Bob"]),
    "needed complement": (
        "Hana/NNP/nsubj/1 was/VBD/ROOT/1 in/IN/prep/1 Rome/NNP/pobj/2 on/IN/prep/1 Monday/NNP/pobj/4/TIME",
        ["Hana | was in | Rome", "Hana | was in Rome on | Monday"],
    ),
    "needed preposition that the parser gave to the object": (
        "They/PRP/nsubj/1 linked/VBD/ROOT/1 it/NN/dobj/1 to/IN/prep/2 milk/NN/pobj/3",
        ["They | linked it to | milk"],
    ),
    "passive": (
        "It/PRP/nsubjpass/2 was/VBD/auxpass/2 built/VBN/ROOT/2 by/IN/agent/2 monks/NNS/pobj/3",
        ["It | was built by | monks"],
    ),
    "particle": ("Jo/NNP/nsubj/1 turned/VBD/ROOT/1 it/PRP/dobj/1 off/RP/prt/1", ["Jo | turned off | it"]),
    "a denial holds only whole": (
        "Jo/NNP/nsubj/3 may/MD/aux/3 not/RB/neg/3 sell/VB/ROOT/3 tea/NN/dobj/3 in/IN/prep/3 May/NNP/pobj/5",
        ["Jo | may not sell tea in | May"],
    ),
    "relative subject": (
        "Jo/NNP/nsubj/6 ,/,/punct/0 who/WP/nsubj/3 sells/VBZ/relcl/0 tea/NN/dobj/3 ,/,/punct/0 likes/VBZ/ROOT/6 cats/NNS/dobj/6",
        ["Jo | sells | tea", "Jo | likes | cats"],
    ),
    "relative object": (
        "the/DT/det/1 book/NN/ROOT/1 that/WDT/dobj/4 Jo/NNP/nsubj/4 wrote/VBD/relcl/1",
        ["Jo | wrote | the book"],
    ),
    "whose": (
        "Jo/NNP/ROOT/0 ,/,/punct/0 whose/WP$/poss/3 son/NN/nsubj/4 sells/VBZ/relcl/0 tea/NN/dobj/4",
        ["Jo's son | sells | tea"],
    ),
    "participle": (
        "a/DT/det/1 book/NN/ROOT/1 written/VBN/acl/1 by/IN/agent/2 Jo/NNP/pobj/3",
        ["a book | written by | Jo"],
    ),
    "object control": (
        "Jo/NNP/nsubj/1 asked/VBD/ROOT/1 Al/NNP/dobj/1 to/TO/aux/4 sell/VB/xcomp/1 tea/NN/dobj/4",
        ["Jo | asked Al to sell | tea"],
    ),
    "verbs share auxiliary and object": (
        "Jo/NNP/nsubj/2 has/VBZ/aux/2 bought/VBN/ROOT/2 and/CC/cc/2 sold/VBN/conj/2 land/NN/dobj/4",
        ["Jo | has bought | land", "Jo | has sold | land"],
    ),
    "verbs share negation": (
        "Jo/NNP/nsubj/3 does/VBZ/aux/3 not/RB/neg/3 eat/VB/ROOT/3 ham/NN/dobj/3 or/CC/cc/3 drink/VB/conj/3 rum/NN/dobj/6",
        ["Jo | does not eat | ham", "Jo | does not drink | rum"],
    ),
    "a name that holds and": (
        "Marks/NNP/nsubj/3/ORG and/CC/cc/0/+ Lee/NNP/conj/0/+ sold/VBD/ROOT/3 tea/NN/dobj/3",
        ["Marks and Lee | sold | tea"],
    ),
    "respectively": (
        "Jo/NNP/nsubj/3 and/CC/cc/0 Al/NNP/conj/0 won/VBD/ROOT/3 gold/NN/dobj/3 and/CC/cc/4 tin/NN/conj/4 respectively/RB/advmod/3",
        ["Jo | won | gold", "Al | won | tin"],
    ),
    "a consequence's subject is the event": (
        "Prices/NNS/nsubj/1 rose/VBD/ROOT/1 ,/,/punct/1 leading/VBG/advcl/1 to/IN/prep/3 riots/NNS/pobj/4",
        ["Prices | rose", "Prices rose | leading to | riots"],
    ),
    "a reported clause that the parser calls adverbial": (
        "Jo/NNP/nsubj/1 said/VBD/ROOT/1 that/IN/mark/4 Al/NNP/nsubj/4 lied/VBD/advcl/1",
        ["Jo | said | that Al lied", "Al | lied ?"],
    ),
    "an abbreviation keeps its full stop": (
        "Jo/NNP/nsubj/1 left/VBD/ROOT/1 Cos/NNP/dobj/1 ././punct/1 in/IN/prep/1 May/NNP/pobj/4",
        ["Jo | left | Cos .", "Jo | left Cos . in | May"],
    ),
    "a chain's last verb is the object": (
        "Jo/NNP/nsubj/1 chose/VBD/ROOT/1 not/RB/neg/4 to/TO/aux/4 run/VB/xcomp/1",
        ["Jo | chose not | to run"],
    ),
    "instead of": (
        "Jo/NNP/nsubj/1 ran/VBD/ROOT/1 instead/RB/advmod/3 of/IN/prep/1 Al/NNP/pobj/3",
        ["Jo | ran instead of | Al"],
    ),
    "saying is no fact without what was said": (
        "In/IN/prep/3 May/NNP/pobj/0 Jo/NNP/nsubj/3 said/VBD/ROOT/3 it/PRP/nsubj/5 works/VBZ/ccomp/3",
        ["Jo | said | it works", "it | works ?"],
    ),
    "apposition": ("the/DT/det/1 mayor/NN/ROOT/1 ,/,/punct/1 Ana/NNP/appos/1/PERSON", ["Ana | is | the mayor"]),
    "title": ("Acme/NNP/compound/1/ORG chair/NN/compound/2 Lang/NNP/ROOT/2/PERSON", ["Lang | is chair of | Acme"]),
    "possessive": ("Acme/NNP/poss/3 's/POS/case/0 tin/NN/compound/3 mine/NN/ROOT/3", ["Acme | has | tin mine"]),
    "region": ("Provo/NNP/ROOT/0/PLACE ,/,/punct/0 Utah/NNP/appos/0/PLACE", ["Provo | is in | Utah"]),
    "example": ("metals/NNS/ROOT/0 such/JJ/amod/2 as/IN/prep/0 tin/NN/pobj/2", ["metals | include | tin"]),
    "command": ("Close/VB/ROOT/0 it/PRP/dobj/0", ["you | Close | it ?"]),
}
TOURS = "Jo/NNP/nsubj/3 and/CC/cc/0 Al/NNP/conj/0 toured/VBD/ROOT/3 Peru/NNP/dobj/3 and/CC/cc/4 Chad/NNP/conj/4"


def extract(notation, **options):
    return DepOE(**options).extract_all([parse(notation)])[0]


@pytest.mark.parametrize("rule", TRIPLES)
def test_triples(rule):
    notation, expected = TRIPLES[rule]
    assert spelled(extract(notation)) == expected


def test_coordination_splits_up_to_the_cap():
    assert len(extract(TOURS)) == 4
    assert spelled(extract(TOURS, max_expansion=3)) == ["Jo | toured | Peru and Chad", "Al | toured | Peru and Chad"]
    assert spelled(extract(TOURS, max_expansion=1)) == ["Jo and Al | toured | Peru and Chad"]


def test_a_clause_is_one_unsplit_tuple():
    assert spelled(extract(TOURS, shape="clauses")) == ["Jo and Al | toured | Peru and Chad"]
    moved = "In/IN/prep/3 1891/CD/pobj/0 it/PRP/nsubj/3 moved/VBD/ROOT/3 to/IN/prep/3 York/NNP/pobj/4"
    assert spelled(extract(moved, shape="clauses")) == ["it | moved to | York | In 1891"]


def test_supplied_words_are_flagged_and_have_no_span():
    (fact,) = extract(TRIPLES["title"][0])
    assert fact.implied
    assert fact.spans.relation == [(5, 10)]


def test_a_hyphenated_word_stays_whole():
    sentence = parse("He/PRP/nsubj/1 re/VBD/ROOT/1 -/HYPH/dep/1 read/VBD/xcomp/1 it/PRP/dobj/3")
    sentence.text, sentence.starts = "He re-read it", [0, 3, 5, 6, 11]
    assert spelled(DepOE().extract_all([sentence])[0]) == ["He | re-read | it"]


def test_what_hung_from_an_idiom_stays_in_its_clause():
    agreed = "Al/NNP/nsubj/1 agreed/VBD/ROOT/1 in/IN/prep/1 principle/NN/pobj/2 to/TO/aux/5 sell/VB/acl/3 it/PRP/dobj/5"
    assert spelled(extract(agreed)) == ["Al | agreed in principle to sell | it"]


def test_a_clause_that_opens_with_an_idiom_opens_at_its_first_word():
    stated = "Al/NNP/nsubj/1 said/VBD/ROOT/1 no/UH/intj/1 ;/:/punct/1 so/RB/advmod/5 far/RB/advmod/7 Bo/NNP/nsubj/7"
    assert "Bo | sold | it" in spelled(extract(f"{stated} sold/VBD/ccomp/1 it/PRP/dobj/7"))


def test_sentences_in_a_batch_get_what_they_get_alone():
    notations = [notation for notation, _ in TRIPLES.values()] * 4
    assert DepOE().extract_all(list(map(parse, notations))) == list(map(extract, notations))
