"""First downloads from the Hugging Face hub, and the true cause when one fails."""

import errno
import json
import os
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from urllib.request import getproxies

import httpx2
import socksio
from tqdm import tqdm  # type: ignore[import-untyped]

from models.common.errors import ServerUnavailable

_MAX_RESTARTS = 2
_INTERRUPTIONS = (httpx2.RemoteProtocolError, httpx2.ReadError, ConnectionResetError)


def hub_file(what: str, repository: str, name: str, code: str, revision: str | None = None) -> Path:
    """Returns the path of one file of a repository. Once it is cached, no request is made."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(repository, name, revision=revision), str):
        return Path(cached)
    try:
        with hub_session():
            return Path(hf_hub_download(repository, name, revision=revision, tqdm_class=tqdm))
    except Exception as error:  # the hub, its two clients and their proxies share no narrower base
        cause = download_fault(error) or first_line(error)
        raise ServerUnavailable(download_failure(f"{what} {repository}", cause), code) from None


def download_failure(what: str, cause: str) -> str:
    return f"Could not download {what}, which is needed once. {cause} Then try again."


def first_line(error: BaseException) -> str:
    return next(iter(str(error).strip().splitlines()), type(error).__name__)


def download_fault(error: BaseException) -> str | None:
    """Returns the cause and its remedy, if the network or the disk lies behind the error.

    It quotes no proxy's address, which may hold a password.
    """
    link: BaseException | None = error
    chain: list[BaseException] = []
    while link and link not in chain:
        chain.append(link)
        link = link.__cause__ or link.__context__
    return next(filter(None, map(_fault, reversed(chain))), None)


@contextmanager
def hub_session() -> Iterator[None]:
    """Gives up on a server that cuts a large file and cannot resume it.

    The hub's client counts the bytes of each fresh start as progress, and would go on for hours.
    """
    from huggingface_hub import get_session

    restarts = count(1)

    def check(response: httpx2.Response) -> None:
        is_restart = "range" in response.request.headers and response.status_code == 200
        if is_restart and next(restarts) > _MAX_RESTARTS:
            raise httpx2.RemoteProtocolError("The server cannot resume a download.")

    hooks = []
    # A proxy's setting may be wrong. That matters only to a download, which will report it.
    with suppress(ValueError, OSError, httpx2.InvalidURL):
        hooks = get_session().event_hooks["response"]
    hooks.append(check)
    try:
        yield
    finally:
        hooks.remove(check)


def _fault(error: BaseException) -> str | None:
    from huggingface_hub import constants, errors

    hub = constants.ENDPOINT.rpartition("@")[2].removeprefix("https://")
    status = error.response.status_code if isinstance(error, errors.HfHubHTTPError) else 0
    if fault := _proxy_fault(error, status):
        return fault
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"The certificate given for {hub} is not trusted. If a proxy inspects your traffic, "
            "name its certificate file in SSL_CERT_FILE."
        )
    if isinstance(error, _INTERRUPTIONS) or str(error).startswith("Consistency check failed"):
        return "The connection was cut before the download was whole. Check your network."
    if isinstance(error, httpx2.TimeoutException | httpx2.ConnectError):
        way = f" through the proxy in {names}" if (names := _proxy_variables()) else ""
        return f"There is no answer from {hub}{way} ({first_line(error)}). Check your connection."
    if isinstance(error, errors.OfflineModeIsEnabled):
        return "HF_HUB_OFFLINE forbids downloads. Unset it."
    is_page = isinstance(error, json.JSONDecodeError) and error.doc.lstrip().startswith("<")
    if is_page or isinstance(error, errors.FileMetadataError):
        return f"Something other than {hub} answered. Sign in to your network, if it asks for that."
    if (status in (403, 429) or status >= 500) and not isinstance(error, errors.GatedRepoError):
        return f"{hub}, or a proxy on the way, answered {status}. Wait, or ask for access to it."
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return "The disk is full. Free some space, or set HF_HOME to a folder on another."
    return None


def _proxy_fault(error: BaseException, status: int) -> str | None:
    text, names = first_line(error).rstrip("."), _proxy_variables()
    proxy = f"The proxy in {names}" if names else "A proxy"
    is_refusal = isinstance(error, httpx2.ProxyError)
    if status == 407 or (is_refusal and re.search("(?i)^407|password|authentication", text)):
        return (
            f"{proxy} asks for a right user name and password ({status or text}). Put them in its "
            "address, as USER:PASSWORD@HOST:PORT."
        )
    if is_refusal:
        return f"{proxy} refused the connection ({text}). Ask for access to the hub."
    if isinstance(error, socksio.SOCKSError):
        return f"{proxy} does not answer as a SOCKS5 proxy does. Check its address."
    if names and (isinstance(error, httpx2.InvalidURL) or "scheme for proxy" in text):
        return (
            f"{proxy} has an address that cannot be used. Write it as http://HOST:PORT or, for a "
            "SOCKS proxy, socks5://HOST:PORT."
        )
    return None


def _proxy_variables() -> str:
    schemes = (scheme for scheme in ("https", "http", "all") if scheme in getproxies())
    return " or ".join(f"{scheme.upper()}_PROXY" for scheme in schemes)
