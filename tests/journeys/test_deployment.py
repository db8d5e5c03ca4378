import logging
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import yaml

from models.common.logs import SecretlessFormatter
from tests.support.command import environment, run_tagbooth
from tests.support.services import service

CHECKOUT = Path(__file__).parents[2]
BEHIND_TLS = {"TAGBOOTH_PUBLIC_URL": "https://tags.example.org"}


def test_djangos_deployment_check_is_clean_behind_tls(tmp_path):
    command = [
        sys.executable,
        CHECKOUT / "manage.py",
        "check",
        "--deploy",
        "--fail-level",
        "WARNING",
    ]
    output = subprocess.check_output(command, env=environment(tmp_path) | BEHIND_TLS, text=True)
    assert "no issues (0 silenced)" in output


def test_behind_a_proxy_cookies_are_secure_and_each_client_is_locked_out_alone(tmp_path):
    with service(tmp_path / "home", "site", **BEHIND_TLS) as site:
        proxy = httpx.Client(
            base_url=site.url, headers={"Host": "tags.example.org"}, trust_env=False
        )
        page = proxy.get("/sign-in/")
        assert "Secure" in page.headers["Set-Cookie"] and page.headers["Strict-Transport-Security"]
        assert proxy.get("/readyz", headers={"Host": "10.0.0.7"}).status_code == 200
        assert proxy.get("/sign-in/", headers={"Host": "10.0.0.7"}).status_code == 400
        password = re.search(r"Password: +(\S+)", site.log.read_text())[1]

        def sign_in(password, address):
            body = {"username": "manager", "password": password}
            return proxy.post(
                "/api/sign-in/", json=body, headers={"X-Forwarded-For": address}
            ).status_code

        for number in range(10):  # a client may send what it likes; the proxy adds the last one
            sign_in("wrong", f"192.0.2.{number}, 198.51.100.1")
        assert [sign_in(password, address) for address in ("198.51.100.1", "198.51.100.2")] == [
            429,
            201,
        ]


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        (
            {"TAGBOOTH_DATABASE_URL": "postgres://u:p@127.0.0.1:1/x"},
            "set TAGBOOTH_SECRET_KEY alike",
        ),
        ({"TAGBOOTH_DATABASE_URL": "mysql://x", "TAGBOOTH_SECRET_KEY": "k" * 50}, "as postgres://"),
        ({"TAGBOOTH_STORAGE_URL": "https://bucket"}, "as s3://"),
        ({"TAGBOOTH_API_RATE": "fast"}, "like 6000/minute"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, monkeypatch, variables, cause):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert cause in run_tagbooth("token", "t", home=tmp_path, check=False).stderr


def test_a_log_holds_no_secret_even_in_a_traceback(monkeypatch):
    monkeypatch.setenv("TAGBOOTH_DATABASE_URL", "postgres://me:pass%2Fword@db/x")
    monkeypatch.setenv("TAGBOOTH_LABEL_STUDIO_TOKEN", "studio-secret")
    hidden = [
        "pass/word",
        "studio-secret",
        "tb_" + "a" * 43,
        f"/join/{'b' * 32}/",
        f"/crowd/{'c' * 24}/",
    ]
    error = ValueError(" ".join(hidden))
    record = logging.LogRecord(
        "site", logging.ERROR, "", 0, "At %s", (hidden[3],), (ValueError, error, None)
    )
    line = SecretlessFormatter().format(record)
    assert ([secret for secret in hidden if secret in line], line.count("[hidden]")) == ([], 6)


def test_the_compose_file_opens_only_the_proxy():
    services = yaml.safe_load((CHECKOUT / "compose.yaml").read_text())["services"]
    assert [name for name, one in services.items() if "ports" in one] == ["proxy"]
