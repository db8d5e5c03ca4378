"""How a task names its item, and where its picture is."""

from pathlib import PurePosixPath

from django.conf import settings
from django.core import signing
from django.urls import reverse

from annotation_site.labelstudio.models import Link
from annotation_site.library.models import Item
from annotation_site.rounds.exchange.finding import item_key
from annotation_site.rounds.selectors import round_items
from models.labels.labels import Subject

_SIGNER = signing.Signer(salt="label-studio-picture", sep=".")


def subject_of(item: Item) -> Subject:
    system = item.system.name if item.system else ""
    return Subject(item.name, item_key(item.name, item.sha256), system)


def upload_name(item: Item) -> str:
    return subject_of(item).key[:32] + (PurePosixPath(item.picture).suffix or ".png")


def signed_address(link: Link, item: Item) -> str:
    """Make an address that shows this one picture to anyone, for as long as the link lasts."""
    path = reverse("label-studio-picture", args=[_SIGNER.sign(f"{link.key}-{item.pk}")])
    return f"{settings.PUBLIC_URL.scheme}://{settings.PUBLIC_URL.netloc}{path}"


def item_at(signed: str) -> Item | None:
    try:
        key, _, item_id = _SIGNER.unsign(signed).partition("-")
    except signing.BadSignature:
        return None
    link = Link.objects.filter(key=key).select_related("round").first()
    return round_items(link.round).filter(pk=item_id).first() if link else None
