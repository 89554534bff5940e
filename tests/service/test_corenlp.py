"""CoreNLP's protocol, through its own Python clients."""

import json

import pytest
from hybrid_openie import Pipeline
from hypothesis import given, settings
from processes import SENTENCES
from pycorenlp import StanfordCoreNLP
from texts import texts

USUAL = "tokenize,ssplit,pos,lemma,depparse,natlog,openie"


def post(service, text, **properties):
    return service.http.post("/", params={"properties": json.dumps(properties)}, content=text)


def triples(reply):
    return [(t["subject"], t["relation"], t["object"]) for s in reply["sentences"] for t in s["openie"]]


def covered(sentence, span):
    return " ".join(token["word"] for token in sentence["tokens"][slice(*span)])


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def stanza():
    import stanza.server  # it loads torch, so only for the tests that need it

    return stanza.server


def test_stanza_gets_the_whole_reply(service, stanza):
    with stanza.CoreNLPClient(stanza.StartServer.DONT_START, service.url, annotators=USUAL) as client:
        assert client.is_alive()
        (sentence,) = client.annotate("Herons catch frogs.", output_format="json")["sentences"]
        with pytest.raises(stanza.AnnotationException, match="lacks serialized; ask for json"):
            client.annotate("Herons catch frogs.")
    assert sentence.pop("tokens")[0] == {
        "index": 1, "word": "Herons", "originalText": "Herons", "characterOffsetBegin": 0, "characterOffsetEnd": 6,
        "pos": "NNS", "before": "", "after": " ",
    }  # fmt: skip
    assert sentence == {"index": 0, "openie": [
        {"subject": "Herons", "subjectSpan": [0, 1], "relation": "catch", "relationSpan": [1, 2], "object": "frogs", "objectSpan": [2, 3]}
    ]}  # fmt: skip


def test_pycorenlp_gets_asserted_triples_and_is_counted(service):
    before = service.metric("openie_requests_total", path="/")
    properties = {"annotators": "openie", "outputFormat": "json", "timeout": 5000, "openie.triple.strict": True}
    reply = StanfordCoreNLP(service.url).annotate("If it rains, Jo sells hats. Al buys 5% of C++.", properties)
    assert triples(json.loads(reply)) == [("Al", "buys", "5% of C++")]
    assert service.metric("openie_requests_total", path="/") == before + 1  # and not its GET of the playground


def test_references_are_replaced_only_if_asked(service):
    text = "Ines Varga is a baker. She founded Norvik."
    assert triples(post(service, text).json())[-1] == ("She", "founded", "Norvik")
    reply = post(service, text, annotators=f"ner,coref,{USUAL}", **{"openie.resolve_coref": "true"}).json()
    assert triples(reply)[-1] == ("Ines Varga", "founded", "Norvik")
    assert reply["sentences"][1]["openie"][0]["subjectSpan"] == [0, 1]


def test_a_long_text_has_the_pipelines_triples_with_spans_on_their_words(service):
    text = "😀 " + "\n\n".join(SENTENCES * 8)
    reply, results = post(service, text).json(), Pipeline(resolve=False).extract(text)
    assert [sentence["index"] for sentence in reply["sentences"]] == list(range(len(results)))
    for sentence, result in zip(reply["sentences"], results):
        facts = [e for e in result.extractions if e.asserted and e.object]
        for triple, fact in zip(sentence["openie"], facts, strict=True):
            for role in ("subject", "relation", "object"):
                assert triple[role] == getattr(fact, role)
                if len(spans := getattr(fact.spans, role)) == 1:
                    words = covered(sentence, triple[f"{role}Span"])
                    assert words.replace(" ", "") == text[slice(*spans[0])].replace(" ", "")


@settings(max_examples=40)
@given(text=texts)
def test_offsets_are_javas_and_tokens_give_back_the_text(service, text):
    text = "😀 " + text.encode(errors="replace").decode()
    units, sentences = text.encode("utf-16-le"), post(service, text).json()["sentences"]
    tokens = [token for sentence in sentences for token in sentence["tokens"]]
    for token in tokens:
        assert (
            units[2 * token["characterOffsetBegin"] : 2 * token["characterOffsetEnd"]].decode("utf-16-le")
            == token["word"]
        )
    if not any("error" in sentence for sentence in sentences):
        assert text.startswith("".join(token["before"] + token["originalText"] for token in tokens))


def test_the_callers_own_sentences_and_tokens(service):
    text = "Jo sells tea\n\nAl buys well-made cups. Bo buys hats\n"
    lines = post(service, text, **{"ssplit.eolonly": True, "tokenize.whitespace": "true"}).json()["sentences"]
    assert [[token["word"] for token in line["tokens"]] for line in lines] == [
        line.split() for line in text.split("\n\n")
    ]
    assert len(post(service, text, **{"ssplit.isOneSentence": "true"}).json()["sentences"]) == 1
    assert post(service, " ").json() == {"sentences": []}


@pytest.mark.parametrize(
    ("properties", "status", "cause"),
    [
        ("{'annotators': 'openie,sentiment'}", 422, "lacks sentiment; it has tokenize, ssplit, pos, openie"),
        ("{'annotators': 'tokenize,ner'}", 422, "lacks ner"),
        ('{"outputFormat": "xml"}', 422, "lacks xml; ask for json"),
        ("{'pipelineLanguage': 'de'}", 422, "ask for english"),
        ("{'annotators': 'open' + 'ie'}", 400, "must be an object"),
        ("[" * 3000, 400, "must be an object"),
        ("{" * 10_001, 413, "at most 10,000 characters"),
    ],
    ids=range(7),
)
def test_a_refusal_names_what_there_is(service, properties, status, cause):
    reply = service.http.post("/", params={"properties": properties}, content="Jo sells tea.")
    assert (reply.status_code, cause in reply.json()["detail"]) == (status, True)


def test_the_key_is_a_password_and_the_limits_hold(guarded, stanza):
    client = stanza.CoreNLPClient(stanza.StartServer.DONT_START, guarded.url, output_format="json")
    assert client.is_alive()
    with pytest.raises(stanza.AnnotationException, match="password"):
        client.annotate("Jo sells tea.", username="jo", password="wrong")
    reply = client.annotate("Al buys a lot of cups. Jo sells tea.", username="jo", password="sesame")
    assert triples(reply) == [("Jo", "sells", "tea")]
    assert reply["sentences"][0]["error"] == "the sentence has more than 5 tokens"
    assert reply["sentences"][1]["tokens"][0]["characterOffsetBegin"] == 23
    assert "tea" in StanfordCoreNLP(guarded.url.replace("//", "//jo:sesame@")).annotate("Jo sells tea.")
    assert guarded.http.post("/extract", json={"text": "Jo sells tea."}, auth=("jo", "sesame")).status_code == 401
    bodies = ("Jo sells tea. " * 4, "a" * 301, b"\xff")
    assert [guarded.http.post("/", content=body, auth=("jo", "sesame")).status_code for body in bodies] == [
        413,
        413,
        400,
    ]
    assert "sesame" not in guarded.log()
