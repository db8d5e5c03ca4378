"""Opening the project in TAGBOOTH_HOME from outside Django."""

import os

import django
from django.conf import settings
from django.core.management import call_command
from filelock import FileLock


def start_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "annotation_site.config.settings"
    django.setup()


def open_project() -> None:
    """Create or migrate the database, and bring the built-in schemas and systems into it."""
    start_django()
    from annotation_site.library.services import install_builtin_systems
    from annotation_site.schemas.services import install_builtin_schemas

    with FileLock(settings.HOME / "migrate.lock"):
        call_command("migrate", verbosity=0)
        install_builtin_schemas()
        install_builtin_systems()
