"""Copying parts of TAGBOOTH_HOME between machines, through the bucket in TAGBOOTH_STORAGE_URL.

A file has the same path in the bucket as in the home. A folder goes as one zip, so that no machine
sees half of it. With no bucket the home is the only copy, and nothing needs to be uploaded.
"""

import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from typing import IO, Any
from urllib.parse import parse_qsl, unquote, urlsplit

from models.common.errors import InputError, require_extra
from models.common.files import MEGABYTE, atomic_file, atomic_folder, home_folder, zip_folder

FOLDER_SUFFIX = ".folder.zip"


class StorageUnavailable(OSError):
    pass


@dataclass(frozen=True)
class Bucket:
    name: str
    prefix: str
    """The folder within the bucket. It is empty, or ends in a slash."""
    endpoint: str | None
    region: str | None
    access_key: str | None
    secret_key: str | None

    @cached_property
    def client_config(self) -> Any:
        from botocore.config import Config

        return Config(connect_timeout=5, retries={"mode": "standard"}, max_pool_connections=32)

    @cached_property
    def _client(self) -> Any:
        import boto3

        return boto3.session.Session().client(
            "s3",
            endpoint_url=self.endpoint,
            region_name=self.region,
            aws_access_key_id=self.access_key,
            aws_secret_access_key=self.secret_key,
            config=self.client_config,
        )

    def put(self, key: str, file: IO[bytes]) -> None:
        with self.translating_errors():
            self._client.upload_fileobj(file, self.name, self.prefix + key)

    def open(self, key: str) -> IO[bytes] | None:
        with self.translating_errors():
            try:
                return self._client.get_object(Bucket=self.name, Key=self.prefix + key)["Body"]
            except self._client.exceptions.NoSuchKey:
                return None

    def delete(self, key: str) -> None:
        with self.translating_errors():
            self._client.delete_object(Bucket=self.name, Key=self.prefix + key)

    def keys(self, under: str = "") -> Iterator[str]:
        with self.translating_errors():
            pages = self._client.get_paginator("list_objects_v2")
            for page in pages.paginate(Bucket=self.name, Prefix=self.prefix + under):
                yield from (one["Key"][len(self.prefix) :] for one in page.get("Contents", ()))

    def download(self, key: str, home: Path) -> bool:
        """Copies a key to its path under `home`, and unpacks it if it is a folder.

        Returns False if the bucket has no such key.
        """
        if (body := self.open(key)) is None:
            return False
        with self.translating_errors(), body:
            if not key.endswith(FOLDER_SUFFIX):
                with atomic_file(home / key) as file:
                    shutil.copyfileobj(body, file)
                return True
            with tempfile.TemporaryFile(dir=home) as packed:
                shutil.copyfileobj(body, packed)
                destination = home / key.removesuffix(FOLDER_SUFFIX)
                with zipfile.ZipFile(packed) as archive, atomic_folder(destination) as folder:
                    archive.extractall(folder)
        return True

    @contextmanager
    def translating_errors(self) -> Iterator[None]:
        """Turns boto's errors into StorageUnavailable."""
        from boto3.exceptions import Boto3Error
        from botocore.exceptions import BotoCoreError, ClientError

        try:
            yield
        except (Boto3Error, BotoCoreError, ClientError) as error:
            raise StorageUnavailable(f"The bucket {self.name} cannot be used: {error}") from None


def configured_bucket() -> Bucket | None:
    url = os.environ.get("TAGBOOTH_STORAGE_URL")
    return _bucket_at(url) if url else None


@cache
def _bucket_at(url: str) -> Bucket:
    require_extra("boto3", "s3", "TAGBOOTH_STORAGE_URL")
    parts = urlsplit(url)
    options, prefix = dict(parse_qsl(parts.query)), parts.path.strip("/")
    if parts.scheme != "s3" or not parts.hostname or options.keys() - {"endpoint", "region"}:
        raise InputError(
            "Write TAGBOOTH_STORAGE_URL as s3://[KEY:SECRET@]BUCKET[/FOLDER][?endpoint=URL&region=R]"
            ", with any slash in the secret as %2F.",
            "bad_setting",
        )
    return Bucket(
        parts.hostname,
        prefix and f"{prefix}/",
        options.get("endpoint"),
        options.get("region"),
        parts.username and unquote(parts.username),
        parts.password and unquote(parts.password),
    )


def key_of(path: Path) -> str:
    return path.relative_to(home_folder()).as_posix()


def upload(path: Path) -> None:
    """Copies a file or folder of the home to the bucket, if there is one."""
    if (bucket := configured_bucket()) is None:
        return
    if path.is_file():
        with path.open("rb") as file:
            bucket.put(key_of(path), file)
        return
    with tempfile.TemporaryFile(dir=path.parent) as packed:
        packed.writelines(zip_folder(path))
        packed.seek(0)
        bucket.put(key_of(path) + FOLDER_SUFFIX, packed)


def is_uploaded(folder: Path) -> bool:
    """Returns whether the bucket has the folder. With no bucket, nothing needs uploading."""
    bucket = configured_bucket()
    return bucket is None or any(bucket.keys(key_of(folder) + FOLDER_SUFFIX))


def fetch(path: Path) -> bool:
    """Downloads a path unless it is here already, and returns whether this machine now has it."""
    if not path.exists() and (bucket := configured_bucket()):
        home_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            keys = (key_of(path) + FOLDER_SUFFIX, key_of(path))
            any(bucket.download(key, home_folder()) for key in keys)
        except (InputError, OSError):
            if not path.exists():  # else another process has just fetched it
                raise
    return path.exists()


def zipped(folder: Path) -> Iterator[bytes] | None:
    """Streams a folder as a zip from the bucket or the home. Returns None if it is missing."""
    if (bucket := configured_bucket()) is None:
        return zip_folder(folder) if folder.is_dir() else None
    body = bucket.open(key_of(folder) + FOLDER_SUFFIX)
    return None if body is None else iter(partial(body.read, MEGABYTE), b"")


def drop_copy(path: Path) -> None:
    """Deletes this machine's copy of a folder, unless there is no bucket to hold another."""
    if configured_bucket():
        shutil.rmtree(path, ignore_errors=True)


def delete_folder(path: Path) -> None:
    if bucket := configured_bucket():
        bucket.delete(key_of(path) + FOLDER_SUFFIX)
    shutil.rmtree(path, ignore_errors=True)
