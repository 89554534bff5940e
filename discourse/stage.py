"""The stage at which a section's sentences come together, in order and analysed, before their results are made."""

from collections.abc import Callable, Iterator, Sequence

from .items import Analysis
from .lists import under_lead_ins
from .quotations import within_quotations
from .references.resolver import resolve_references

Pass = Callable[[Sequence[Analysis]], Iterator[None]]
"""Changes a section's drafts in place. It yields after about a sentence's work, so that a server can serve others."""

PASSES: list[Pass] = [under_lead_ins, within_quotations]


def read_together(section: Sequence[Analysis], resolve: bool = True) -> Iterator[None]:
    for one_pass in PASSES:
        yield from one_pass(section)
    if resolve:
        yield from resolve_references(section)
