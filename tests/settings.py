"""The site's own settings, in a throwaway home that child processes inherit."""

import atexit
import os
import shutil
import tempfile

os.environ["TAGBOOTH_HOME"] = tempfile.mkdtemp(prefix="tagbooth-tests-")
atexit.register(shutil.rmtree, os.environ["TAGBOOTH_HOME"], ignore_errors=True)

SECRET_KEY = "x"
