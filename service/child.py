"""A process that the supervisor starts: `python -m hybrid_openie.service.child ROLE SOCKET`."""

import os
import socket
import sys
from types import SimpleNamespace
from typing import Any

from .settings import Settings

BAD_SETTINGS = 78
"""The exit status of a child that a restart would not help."""

# spaCy and httpx would import their own commands, for 15 MB. Importing None fails, which httpx allows for.
_STAND_INS: dict[str, Any] = {"spacy.cli.info": SimpleNamespace(info=None), "httpx._main": None}


def main(role: str, descriptor: str) -> None:
    sys.modules.update(_STAND_INS)
    settings = Settings()
    # Each role loads only what it needs, and the supervisor, which imports this module, nothing.
    from .server import serve

    try:
        if role == "worker":
            from .worker import create_worker

            app = create_worker(settings)
        else:
            from .api import create_api

            app = create_api(settings, waits_for_worker="OPENIE_OWN_WORKER" in os.environ)
    except ValueError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(BAD_SETTINGS)
    serve(app, socket.socket(fileno=int(descriptor)), settings, supervised=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
