"""Gathers the commands, and turns a failure into a message."""

import importlib
import io
import pkgutil
import sys

import typer

from models.common.errors import TagboothError
from tagbooth import commands, output

app = typer.Typer(
    help="Tag photos and avatar assets, train a predictor, and turn photos into avatars.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in pkgutil.iter_modules(commands.__path__):
    app.add_typer(importlib.import_module(f"{commands.__name__}.{module.name}").app)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has an α
    try:
        app(prog_name="tagbooth")
    except TagboothError as error:
        _fail(error)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        _fail(TagboothError(cause, "os_error"))
    except Exception as error:
        if "django.db" not in sys.modules:
            raise
        from annotation_site.core.errors import failure_of

        if (failure := failure_of(error)) is None:
            raise
        detail = f" ({' '.join(str(error).split())})" * (str(error) != failure.message)
        _fail(TagboothError(failure.message + detail, failure.code))


def _fail(error: TagboothError) -> None:
    if "--json" in sys.argv:
        output.print_json({"error": error.as_json()})
    output.note(f"Error: {error}")
    sys.exit(1)
