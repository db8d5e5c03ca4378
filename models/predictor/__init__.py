"""Photo → tags: the networks, their training and evaluation, and the runtime that serves them."""

import os

# Both libraries report usage unless told otherwise, and read this when they are first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
