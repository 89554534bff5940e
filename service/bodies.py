"""Request bodies to checked models, with errors that name the cause and never echo the text."""

import json
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ..syntax.encoding import encodable
from .problems import Problem

Model = TypeVar("Model", bound=BaseModel)
_MOST_FIELDS = 100


def read_text(body: bytes, encoding: str = "utf-8", errors: str = "strict") -> str:
    try:
        return body.decode(encoding, errors)
    except UnicodeDecodeError:
        raise Problem(400, "not UTF-8") from None


def json_text(body: bytes) -> str:
    """A step of its own, so that a large body can be freed before it is parsed."""
    return read_text(body, json.detect_encoding(body), "surrogatepass")


def parse_json(text: str, max_items: int) -> Any:
    """The standard parser, because the faster ones refuse a whole body for one lone surrogate."""
    # Each costs far more memory than its two bytes, so they are counted before they are built.
    if len(text) > 5 * max_items and text.count("[") + text.count("{") > 5 * max_items:
        raise Problem(413, f"the body has more than {5 * max_items:,} arrays and objects")
    try:
        return json.loads(text)
    except RecursionError:
        raise Problem(400, "the JSON is nested too deeply") from None
    except json.JSONDecodeError as error:
        raise Problem(400, f"not JSON: {error}") from None
    except ValueError:
        raise Problem(400, "the JSON has a number with too many digits") from None


def validate(model: type[Model], value: Any, max_items: int, *, strict: bool = True) -> Model:
    if not isinstance(value, dict):
        raise Problem(422, "expected a JSON object")
    if len(value) > _MOST_FIELDS:
        raise Problem(422, f"the object has more than {_MOST_FIELDS} fields")
    if any(isinstance(field, list) and len(field) > max_items for field in value.values()):
        raise Problem(413, f"a request may hold at most {max_items:,} items")
    try:
        return model.model_validate(value, strict=strict)
    except ValidationError as error:
        raise Problem(422, describe(error)) from None


def describe(error: ValidationError) -> str:
    causes = []
    for cause in error.errors(include_input=False, include_url=False, include_context=False)[:5]:
        place = ".".join(str(step)[:40] for step in cause["loc"] if "[" not in str(step))
        message = "unknown field" if cause["type"] == "extra_forbidden" else cause["msg"].removeprefix("Value error, ")
        causes.append(f"{place}: {message}" if place else message)
    return encodable("; ".join(causes))


def read_model(model: type[Model], text: str, max_items: int, *, strict: bool = True) -> Model:
    return validate(model, parse_json(text, max_items), max_items, strict=strict)
