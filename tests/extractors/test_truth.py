"""What is asserted and what is negated, from raw text and by every method."""

import pytest
from hybrid_openie.extractors.depoe import DepOE
from hybrid_openie.routers import METHODS, Pipeline
from parses import parse, spelled

# The word in capitals is a verb that no asserted extraction may have for its relation.
UNCLAIMED = {
    "condition": [
        "If the board APPROVES the plan, the firm will HIRE ten clerks.",
        "The firm will CLOSE the plant unless the bank EXTENDS the loan.",
        "Had the pilot seen the storm, he would have CHANGED the route.",
        "Should the river flood, residents must LEAVE their homes.",
        "When the valve RELEASES steam, the pump LOSES pressure.",
        "The city will BUILD a bridge as long as the state PAYS the bill.",
        "Provided that the judge SIGNS the order, the police will SEARCH the house.",
        "Assuming the bank agrees, the firm will BUY the site.",
        "Were the tax abolished, the city would LOSE millions.",
        "You can KEEP the deposit only if you CLEAN the flat.",
        "if the price drops we will BUY the farm",
        "IF THE TENANT PAYS THE RENT, THE OWNER WILL RETURN THE DEPOSIT.",
    ],
    "question": [
        "Did the mayor SELL the park?",
        "Why has the museum MOVED the statue?",
        "Does this drug CAUSE headaches?",
        "The farmer OWNS the mill?",
        "I wonder whether the museum OWNS the painting.",
        "She asked if the shop SOLD stamps.",
    ],
    "command": ["CLOSE the window.", "Please SEND the report to the director.", "Do not FEED the animals."],
    "wish": [
        "She wishes she OWNED a garden.",
        "We hope that the team WINS the cup.",
        "They demanded that the firm PAY the fine.",
    ],
    "attribution": [
        "Officials said the dam THREATENS two villages.",
        "According to the police, the driver IGNORED the signal.",
        '"We SOLD the mine," the chairman said.',
        '"We have BOUGHT the land."',
        "The virus DAMAGES the liver, doctors say.",
        "The paper claimed that the minister TOOK bribes.",
        "He lied that he HAD a degree.",
        "Rumours that the bank had LOST money spread quickly.",
    ],
    "belief": [
        "Scientists believe the crater HOLDS ice.",
        "Many voters think that the tax HURTS small firms.",
        "It is possible that the ship HIT a mine.",
        "Investors fear that the strike will DELAY the launch.",
    ],
    "denial": [
        "The minister denied that the army had SHELLED the village.",
        "Experts doubt that the letter CONTAINS a code.",
        "It is not true that the firm BRIBED officials.",
        "It is unlikely that the drug CURES the disease.",
    ],
    "alternative": ["Tom ORDERED tea or coffee.", "The parcel CONTAINS either books or tools."],
    "hypothetical": ["He acts as if he OWNED the hotel.", "She saved money so that her son could ATTEND college."],
    "restriction": ["Anyone who BREAKS the seal loses the warranty."],
}
CLAIMED = {
    "Nina knew that the shop had closed its doors.": "the shop | had closed | its doors",
    "Nina did not realize that the key opened the safe.": "the key | opened | the safe",
    "Omar regrets that he sold the boat.": "he | sold | the boat",
    "Even if the vote fails, the mayor will build the bridge.": "the mayor | will build | the bridge",
    "When the war ended, the soldiers rebuilt the town.": "the soldiers | rebuilt | the town",
    "The school closed because the roof had a leak.": "the roof | had | a leak",
    "The clerk tried to open the vault.": "The clerk | tried to open | the vault",
    "They want the council to repair the road.": "They | want the council to repair | the road",
    "Smoking may cause cancer.": "Smoking | may cause | cancer",
    "The suspect allegedly stole a van.": "The suspect | allegedly stole | a van",
    "Lena and Ivo are old friends.": "Lena and Ivo | are | old friends",
    "Lena and Ivo met in Oslo.": "Lena and Ivo | met in | Oslo",
    "The road runs between Leeds and York.": "The road | runs between | Leeds and York",
}
NEGATED = [
    "The lodge does not have showers.",
    "The twins don't like olives.",
    "THE TENANT DOESN'T OWN THE FLAT.",
    "The team never won a title.",
    "No student passed the exam.",
    "None of the samples contained lead.",
    "The island has no roads.",
    "Neither Ann nor Bob signed the lease.",
    "The court neither confirmed nor denied the report.",
    "The rocket failed to reach orbit.",
    "The firm refused to pay the fine.",
    "The firm no longer makes radios.",
    "Ada did not visit Bath in 1840.",
]


def extractions(method, sentence, shape="triples"):
    return Pipeline(method, shape=shape, min_confidence=0).extract_sentences([sentence])[0].extractions


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("shape", ["triples", "clauses"])
@pytest.mark.parametrize("kind", UNCLAIMED)
def test_what_is_not_claimed_is_not_asserted(method, shape, kind):
    if (kind, shape) == ("alternative", "clauses"):  # unsplit, the choice is what the sentence claims
        assert spelled(extractions(method, "Tom ordered tea or coffee.", shape)) == ["Tom | ordered | tea or coffee"]
        return
    for marked in UNCLAIMED[kind]:
        verbs = [word for word in marked.strip(".").split() if word.isupper() and len(word) > 1]
        sentence = marked if marked.isupper() else " ".join(w.lower() if w in verbs else w for w in marked.split())
        sentence = sentence[0].upper() + sentence[1:] if marked[0].isupper() else sentence
        found = [
            e
            for e in extractions(method, sentence, shape)
            if any(verb.lower() in e.relation.lower().split() for verb in verbs)
        ]
        found = [e for e in found if kind != "alternative" or " or " not in e.object]  # the choice itself is claimed
        assert not any(e.asserted for e in found), sentence
        assert all(kind in [reason.kind for reason in e.context] for e in found), sentence
        assert found or method not in ("auto", "depoe"), sentence


@pytest.mark.parametrize("method", METHODS)
def test_what_is_claimed_is_asserted(method):
    for sentence, fact in CLAIMED.items():
        assert fact in spelled(extractions(method, sentence))


@pytest.mark.parametrize("method", METHODS)
def test_negation_is_never_dropped(method):
    for sentence in NEGATED:
        found = extractions(method, sentence)
        assert found and all(e.negated for e in found), sentence


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("hedge", ["Maybe", "Reportedly,", "Perhaps"])
def test_a_hedge_is_never_dropped(method, hedge):
    (fact,) = extractions(method, f"{hedge} the firm fired its chief.")
    assert not fact.asserted or hedge.strip(",") in fact.relation


@pytest.mark.parametrize("method", METHODS)
def test_a_denial_is_not_made_wider(method):
    assert all("1840" in fact for fact in spelled(extractions(method, "Ada did not visit Bath in 1840.")))


@pytest.mark.parametrize(
    "sentence",
    ["Ada said nobody owned the mill.", "The fund not only buys bonds.", "She did not fail to notice the gap."],
)
def test_what_only_looks_negative_is_not_negated(sentence):
    assert not extractions("depoe", sentence)[0].negated


def test_a_condition_that_the_parser_misplaces_still_counts():
    misparsed = "We/PRP/nsubj/1 sell/VBP/ROOT/1 tea/NN/dobj/1 unless/IN/dep/2 told/VBN/dep/2"
    (fact,) = DepOE().extract_all([parse(misparsed)])[0]
    assert [(reason.kind, reason.text) for reason in fact.context] == [("condition", "unless told")]


@pytest.mark.parametrize("idiom", ["from time to time", "on average", "piece by piece", "at hand", "in some cases"])
def test_an_idiom_is_never_taken_apart(idiom):
    found = extractions("depoe", f"The clerk checks the stock {idiom}.")
    assert any(idiom in fact for fact in spelled(found))
    assert all(e.object != idiom.split()[-1] for e in found)
