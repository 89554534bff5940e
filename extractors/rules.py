"""Registers linguistic rules. A rule is a small function whose docstring gives examples, which run as its tests:

    Ada met Bob.  ->  Ada | met | Bob                        an asserted extraction
    Did Ada meet Bob?  ->  Ada | Did meet | Bob  [question]  one that is not, with its reason
    Ada and Bob met.  ->  never Ada | met                    one that must not be asserted

A line that starts with the arrow is a further result of the sentence above it. A backslash continues a line.
"""

from collections.abc import Callable, Sequence
from sys import intern
from typing import ClassVar, Generic, TypeVar

from .extraction import ExtractorName, Shape

Rule = TypeVar("Rule", bound=Callable[..., object])


class Rules(Generic[Rule]):
    """An ordered list of rules, and the decorator that adds to it. `method` and `shape` say how examples are run."""

    lists: ClassVar[list["Rules"]] = []

    def __init__(self, method: ExtractorName = "depoe", shape: Shape = "triples") -> None:
        self.method, self.shape = method, shape
        self.all: list[Rule] = []
        self.on: dict[str, list[Rule]] = {}
        """The rules that each trigger sets off, in the order in which they were written."""
        self.triggers: set[str] = set()
        Rules.lists.append(self)

    def __call__(self, on: str = "") -> Callable[[Rule], Rule]:
        """`on` lists triggers, with spaces between them. Each list of rules says what its triggers are."""

        def register(rule: Rule) -> Rule:
            self.all.append(rule)
            for trigger in map(intern, on.split()):
                self.triggers.add(trigger)
                self.on.setdefault(trigger, []).append(rule)
            return rule

        return register

    def __getitem__(self, trigger: str) -> Sequence[Rule]:
        return self.on.get(trigger, ())

    def any(self, *arguments: object) -> bool:
        """Whether one of the rules answers yes."""
        for rule in self.all:  # noqa: SIM110, since a generator costs more than the rules do
            if rule(*arguments):
                return True
        return False
