"""What requests hold and replies give, for validation and for the OpenAPI document."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from ..routers import Method, SentenceResult, Shape
from ..routers.methods import DEFAULT_THRESHOLDS, counts_words
from ..syntax.encoding import encodable
from .graph_reply import GraphReply

_INPUTS = ("text", "sentences", "documents")
# An id or a title goes with every sentence, so a long one would make a huge reply of a small request.
_LONGEST_LABEL = 4096

# JSON has one kind of number, so 3.0 is as whole as 3.
Whole = Annotated[int, BeforeValidator(lambda n: int(n) if isinstance(n, float) and n.is_integer() else n)]


def _short(label: str) -> str:
    if len(label) > _LONGEST_LABEL:
        raise ValueError(f"at most {_LONGEST_LABEL:,} characters")
    return encodable(label)


_Label = Annotated[str, Field(json_schema_extra={"maxLength": _LONGEST_LABEL}), AfterValidator(_short)]
# Larger integers do not survive JavaScript.
Identifier = (
    _Label
    | Annotated[Whole, Field(json_schema_extra={"minimum": -(2**53), "maximum": 2**53}), Field(ge=-(2**53), le=2**53)]
)
Title = _Label | None
Offsets = Annotated[list[Whole], Field(min_length=2, max_length=2, description="Start and end, in code points.")]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class Document(Strict):
    id: Identifier = Field(description="Comes back as `document` on each of its sentences.")
    text: str
    title: Title = Field(default=None, description="What the text is about.")


class RequestOptions(Strict):
    method: Method | None = Field(default=None, description="By default, the service's own: `auto`.")
    threshold: float | None = Field(
        default=None,
        description="For `auto`, from 0 (quickest) to 1 (most careful); words for `*-sl`; a confidence for `*-c`.",
    )
    shape: Shape | None = Field(
        default=None, description="`triples` are binary and minimal; `clauses` are n-ary and unsplit."
    )
    min_confidence: float | None = Field(
        default=None,
        ge=0,
        le=1,
        description="Extractions below it are left out. By default, only doubtful asserted `triples` are.",
    )
    resolve: bool | None = Field(
        default=None, description="Whether to give `mentions` and `resolved`. By default, yes."
    )


def _cross_field_rules() -> dict[str, Any]:
    """The checks that span fields, in JSON Schema."""

    def threshold(methods: list[str], **limits: Any) -> dict[str, Any]:
        return {"properties": {"method": {"enum": methods}, "threshold": limits}, "required": ["method"]}

    by_length = [name for name in DEFAULT_THRESHOLDS if counts_words(name)]
    thresholds = [
        {"properties": {"threshold": {"type": "null"}}},
        threshold(by_length, type="integer", minimum=0, maximum=1_000_000),
        threshold([name for name in DEFAULT_THRESHOLDS if name not in by_length], type="number", minimum=0, maximum=1),
        {"properties": {"method": {"type": "null"}, "threshold": {"minimum": 0, "maximum": 1}}},
    ]
    inputs = [{"required": [name], "properties": {name: {"not": {"type": "null"}}}} for name in _INPUTS]
    titled = {"anyOf": [{"properties": {"title": {"type": "null"}}}, inputs[0]]}
    return {"oneOf": inputs, "anyOf": thresholds, "allOf": [titled]}


class ExtractRequest(RequestOptions):
    """Exactly one of `text`, `sentences` and `documents`."""

    model_config = ConfigDict(json_schema_extra=_cross_field_rules())

    text: str | None = None
    title: Title = Field(default=None, description="Of `text`.")
    sentences: Annotated[list[str], Field(fail_fast=True)] | None = Field(
        default=None, description="Never split again."
    )
    documents: Annotated[list[Document], Field(fail_fast=True)] | None = None
    graph: bool = Field(default=False, description="Whether to merge the results into nodes and facts as well.")

    @model_validator(mode="after")
    def _check_one_input(self) -> Self:
        if sum(getattr(self, name) is not None for name in _INPUTS) != 1:
            raise ValueError("give exactly one of text, sentences and documents")
        if self.title is not None and self.text is None:
            raise ValueError("title goes with text; each of the documents has its own")
        return self


class ItemError(BaseModel):
    index: int = Field(description="The failed item's place in `sentences`.")
    document: str | int | None = None
    pair: int | None = Field(default=None, description="For `/tag`, the failed pair's place in its sentence.")
    detail: str


class ExtractReply(BaseModel):
    method: Method
    threshold: float | None
    errors: list[ItemError]
    sentences: list[SentenceResult]
    graph: GraphReply | None = None


class ArgumentPair(Strict):
    subject: Offsets
    object: Offsets


class TagSentence(Strict):
    text: str
    pairs: Annotated[list[ArgumentPair], Field(fail_fast=True)] | None = Field(
        default=None, description="By default, proposed."
    )


class TagRequest(Strict):
    sentences: list[TagSentence] = Field(fail_fast=True)
