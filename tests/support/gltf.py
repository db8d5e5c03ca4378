"""The Khronos glTF validator, which `make test` installs from npm."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.needs import lacking

VALIDATOR = Path(sys.prefix) / "node_modules" / "gltf-validator"
_SCRIPT = """
const [, validator, file] = process.argv;
require(validator).validateBytes(new Uint8Array(require("fs").readFileSync(file)))
  .then(report => console.log(JSON.stringify(report.issues.messages)));
"""


def validator_complaints(path):
    """Its errors and warnings."""
    if not (shutil.which("node") and VALIDATOR.is_dir()):
        lacking("Node.js and the Khronos glTF validator: make validator")
    found = subprocess.run(
        ["node", "-e", _SCRIPT, VALIDATOR, path], capture_output=True, check=True
    )
    return [message for message in json.loads(found.stdout) if message["severity"] <= 1]
