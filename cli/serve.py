"""`hybrid-openie serve` and `worker`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..routers import Method
from .options import LargeModelOption, SpacyModelOption, ThresholdOption

if TYPE_CHECKING:
    from ..service.settings import Settings

Host = Annotated[str | None, typer.Option(help="0.0.0.0 opens it to other machines.", show_default="127.0.0.1")]


def _settings(**given: Any) -> "Settings":
    """An option wins over its `OPENIE_*` variable."""
    from pydantic import ValidationError

    from ..service.bodies import describe
    from ..service.settings import Settings

    try:
        return Settings(**{name: value for name, value in given.items() if value is not None})
    except ValidationError as error:
        raise ValueError(f"bad setting: {describe(error)}") from None


def serve(
    host: Host = None,
    port: Annotated[int | None, typer.Option(show_default="8000")] = None,
    workers: Annotated[int | None, typer.Option(help="API processes.", show_default="one for each core")] = None,
    worker_url: Annotated[str | None, typer.Option(help="A running HNN4ORT worker.", show_default="start one")] = None,
    method: Annotated[Method | None, typer.Option(help="For requests that name none.", show_default="auto")] = None,
    threshold: ThresholdOption = None,
    spacy_model: SpacyModelOption = None,
    large_model: LargeModelOption = None,
) -> None:
    """Run the HTTP service. Every setting is also an OPENIE_* environment variable."""
    from ..service.supervisor import supervise

    given = {"host": host, "port": port, "workers": workers, "worker_url": worker_url}
    given |= {"method": method, "threshold": threshold, "spacy_model": spacy_model, "large_model": large_model}
    raise typer.Exit(supervise(_settings(**given)))


def worker(host: Host = None, port: Annotated[int | None, typer.Option(show_default="8001")] = None) -> None:
    """Run the HNN4ORT worker alone, for `serve --worker-url`."""
    from ..service import server, sockets
    from ..service.logs import log
    from ..service.worker import create_worker

    settings = _settings(host=host, worker_port=port)
    listener = sockets.listen(settings.host, settings.worker_port)
    log("listening", url=sockets.url_of(listener))
    server.serve(create_worker(settings), listener, settings)
