"""Column types from dataclasses, so that a field of a result or a fact is spelled once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Generic, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

Type = TypeVar("Type")


def annotations(record: Any) -> dict[str, Any]:
    """A dataclass's fields, but for the private ones, which are not in its JSON either."""
    hints = get_type_hints(record)
    return {field.name: hints[field.name] for field in fields(record) if not field.name.startswith("_")}


def value_type(annotation: Any) -> Any:
    """The one type that holds a field's values, null aside. Where they may be of several, that is text."""
    if get_origin(annotation) is Literal:
        choices = {type(value) for value in get_args(annotation)} - {NoneType}
    elif get_origin(annotation) in (Union, UnionType):
        choices = {value_type(choice) for choice in get_args(annotation)} - {NoneType}
    else:
        return annotation
    return choices.pop() if len(choices) == 1 else str


@dataclass(frozen=True)
class TypeSystem(Generic[Type]):
    """How a library or a file format spells types."""

    scalars: Mapping[type, Type]
    list_of: Callable[[Type], Type]
    struct_of: Callable[[dict[str, Type]], Type]

    def columns(self, annotated: Mapping[str, Any]) -> dict[str, Type]:
        return {name: self._spelled(value_type(annotation)) for name, annotation in annotated.items()}

    def _spelled(self, kind: Any) -> Type:
        if is_dataclass(kind):
            return self.struct_of(self.columns(annotations(kind)))
        if get_origin(kind) in (list, tuple):
            (item,) = {value_type(item) for item in get_args(kind) if item is not ...}
            return self.list_of(self._spelled(item))
        return self.scalars[kind]
