"""The site's own settings, in a throwaway home that child processes inherit."""

import atexit
import os
import shutil
import tempfile

os.environ["TAGBOOTH_HOME"] = tempfile.mkdtemp(prefix="tagbooth-tests-")
atexit.register(shutil.rmtree, os.environ["TAGBOOTH_HOME"], ignore_errors=True)

from annotation_site.config.databases import postgres_at
from annotation_site.config.settings import *
from annotation_site.config.settings import DATABASES, HOME

if os.environ.get("TEST_DATABASE") == "postgres":
    DATABASES["default"] = postgres_at("postgres://set-when-the-server-has-started")
else:
    # A file, as users have: the in-memory default locks differently.
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


# Or each new test client would first list every static file.
WHITENOISE_AUTOREFRESH = True
