"""The options that several subcommands share."""

from typing import Annotated

import typer

from ..routers import Method, Shape

MethodOption = Annotated[Method, typer.Option(help="An extractor, or a hybrid that routes each sentence.")]
ThresholdOption = Annotated[
    float | None,
    typer.Option(help="For auto, from 0 (quickest) to 1 (most careful); words for *-sl; a confidence for *-c."),
]
ShapeOption = Annotated[Shape, typer.Option(help="Triples are binary and minimal; clauses are n-ary and unsplit.")]
GoldShape = Annotated[Shape | None, typer.Option(show_default="clauses for CaRB, triples for BenchIE")]
MinConfidenceOption = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="Leave out extractions below this.", show_default="only doubtful asserted triples"),
]
ResolveOption = Annotated[bool, typer.Option(help="Find what the names, pronouns and descriptions refer to.")]
SpacyModelOption = Annotated[str | None, typer.Option(help="An installed spaCy pipeline to tag and parse with.")]
LargeModelOption = Annotated[
    str | None, typer.Option(help="An installed spaCy pipeline for the sentences that auto's full parser doubts.")
]
OverwriteOption = Annotated[bool, typer.Option("--overwrite", help="Replace the output if it exists.")]
