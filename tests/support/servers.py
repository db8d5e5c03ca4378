"""Real outside servers, each on a port of its own. `make servers` installs them."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil

from tests.support.command import free_port
from tests.support.needs import lacking
from tests.support.stack import wait_for

INSTALLED = Path(sys.prefix) / "servers"
LABEL_STUDIO = INSTALLED / "label-studio" / "bin" / "label-studio"
SEAWEED, CADDY, COMPOSE = (
    INSTALLED / "conda" / "bin" / name for name in ("weed", "caddy", "docker-compose")
)
ADMIN, ADMIN_PASSWORD, ADMIN_TOKEN = "admin@example.org", "a-password-for-tests", "ab12" * 10


def require(program, name):
    if not (program and Path(program).exists()):
        lacking(f"{name}, which `make servers` installs")


def postgres_programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    return initdb and Path(initdb).resolve().parent


class Postgres:
    PASSWORD = "database-password-for-tests"

    def __init__(self):
        self.port, self._programs = free_port(), postgres_programs()
        # It refuses to run as root, and pytest's own folders are closed to other users.
        self._folder, self._user = tempfile.mkdtemp(), "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)

    def __enter__(self):
        password = Path(self._folder, "password")
        password.write_text(self.PASSWORD)
        options = ["--auth=scram-sha-256", f"--pwfile={password}", "-U", "postgres", "-E", "UTF8"]
        self._run("initdb", "--no-sync", "--locale=C.UTF-8", *options)
        self.start()
        return self

    def __exit__(self, *_):
        with suppress(subprocess.CalledProcessError):
            self.crash()
        shutil.rmtree(self._folder, ignore_errors=True)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", f"{self._folder}/log")

    def crash(self):
        """With no checkpoint, so that the next start has to recover."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def url(self, name="postgres"):
        return f"postgres://postgres:{self.PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self, name):
        self.query("postgres", f"CREATE DATABASE {name}")
        return self.url(name)

    def query(self, name, sql):
        import psycopg

        with psycopg.connect(self.url(name), autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", f"{self._folder}/data", *arguments]
        subprocess.run(command, user=self._user, cwd="/", check=True, capture_output=True)


@contextmanager
def running(command, log, is_ready, **options):
    with log.open("a") as output:
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output, **options)

    def has_started():
        assert process.poll() is None, log.read_text()[-3000:]
        with suppress(httpx.TransportError):
            return is_ready()

    try:
        wait_for(has_started, 600)
        yield process
    finally:
        family = []
        with suppress(psutil.NoSuchProcess):
            family = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        process.wait()
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()


@contextmanager
def seaweed_bucket(folder):
    """Yields a TAGBOOTH_STORAGE_URL. The server checks each request's signature."""
    import boto3
    from botocore.exceptions import BotoCoreError, ClientError

    key, secret = "tester", "storage-secret-for-tests"
    ports = {name: free_port() for name in ("master", "volume", "filer", "s3")}
    endpoint = f"http://127.0.0.1:{ports['s3']}"
    command = [SEAWEED, "server", "-s3", f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"]
    command += ["-master.volumeSizeLimitMB=64", "-volume.max=100", "-volume.minFreeSpace=0"]
    command += ["-master.raftHashicorp", "-master.telemetry=false", "-s3.port.iceberg=0"]
    for name, port in ports.items():
        command += [f"-{name}.port={port}", f"-{name}.port.grpc={free_port()}"]
    client = boto3.client(
        "s3", endpoint_url=endpoint, aws_access_key_id=key, aws_secret_access_key=secret
    )

    def can_store():
        with suppress(BotoCoreError, ClientError):
            httpx.get(endpoint, trust_env=False)
            if not client.list_buckets()["Buckets"]:
                client.create_bucket(Bucket="photos")
            return client.put_object(Bucket="photos", Key="not-ours", Body=b"x")

    variables = os.environ | {"AWS_ACCESS_KEY_ID": key, "AWS_SECRET_ACCESS_KEY": secret}
    with running(command, folder / "log", can_store, env=variables, cwd=folder):
        yield f"s3://{key}:{secret}@photos/{{}}?endpoint={endpoint}"


class LabelStudio:
    def __init__(self, url, process):
        self.url, self.process = url, process
        self.admin = self.client(ADMIN_TOKEN)

    def client(self, token):
        headers = {"Authorization": f"Token {token}"}
        return httpx.Client(base_url=self.url, headers=headers, trust_env=False, timeout=1800)

    def sign_up(self, email):
        """A new member's own API client."""
        with httpx.Client(base_url=self.url, trust_env=False, timeout=120) as browser:
            form = browser.get("/user/signup/").text
            guard = re.search(r'name="csrfmiddlewaretoken" value="([^"]+)', form)[1]
            fields = {"email": email, "password": ADMIN_PASSWORD, "how_find_us": "Other"}
            browser.post("/user/signup/", data=fields | {"csrfmiddlewaretoken": guard})
            return self.client(browser.get("/api/current-user/token").json()["token"])


@contextmanager
def label_studio(folder):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    variables = {name: value for name, value in os.environ.items() if "DJANGO" not in name} | {
        **dict.fromkeys(
            ["COLLECT_ANALYTICS", "LATEST_VERSION_CHECK", "ML_BLOCK_LOCAL_IP"], "false"
        ),
        **dict.fromkeys(["SENTRY_DSN", "FRONTEND_SENTRY_DSN"], ""),
        "SSRF_PROTECTION_ENABLED": "false",  # as with the last: our model server is on 127.0.0.1
        "FEATURE_FLAGS_OFFLINE": "true",
        "PYTHONDONTWRITEBYTECODE": "",  # it is installed uncompiled
        "LABEL_STUDIO_BASE_DATA_DIR": str(folder),
    }
    command = [LABEL_STUDIO, "start", "--no-browser", "--internal-host", "127.0.0.1"]
    command += ["--port", port, "--username", ADMIN, "--password", ADMIN_PASSWORD]
    command += ["--user-token", ADMIN_TOKEN, "--enable-legacy-api-token"]
    folder.mkdir(parents=True, exist_ok=True)

    def is_up():
        return httpx.get(f"{url}/health", trust_env=False, timeout=60).is_success

    with running(command, folder / "log", is_up, env=variables, cwd=folder) as process:
        yield LabelStudio(url, process)
