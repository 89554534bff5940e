"""The command in this process, where a real one is not the point."""

from hybrid_openie.cli.main import app
from typer.testing import CliRunner


def call(*arguments, status=0):
    """Gives what it said."""
    done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output
