"""API tokens. Only their hashes are stored."""

import secrets
from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet

from annotation_site.accounts.access import Actor, require_manager
from annotation_site.accounts.audit import record
from annotation_site.accounts.models import ApiToken, Person
from annotation_site.core.model_server import site_token
from annotation_site.publishing import publish
from models.common.errors import InputError
from models.common.wording import listing
from models.releases.publication import Publication, token_hash

MAX_TOKENS = 1000
"""The most tokens that one person may have."""


@transaction.atomic
def create_token(*, actor: Actor, name: str, person: Person | None = None) -> str:
    """Make a token and return its secret.

    Anyone may make their own. A manager may also make an annotator's, or the model server's.
    """
    if actor and actor != person:
        require_manager(actor)
        if person and person.is_manager:
            raise PermissionDenied("Another manager makes their own tokens.")
    if not 0 < len(name.strip()) <= 100:
        raise InputError("Give the token a name of 1 to 100 characters.")
    if person and not (person.is_active and person.origin in ("team", "crowd")):
        raise InputError(f"{person} cannot sign in, and so can have no token.")
    if person and person.tokens.count() >= MAX_TOKENS:
        raise InputError(f"{person} has {MAX_TOKENS:,} tokens. Use one again, or revoke some.")
    token = f"tb_{secrets.token_urlsafe(32)}"
    made = ApiToken.objects.create(
        name=name.strip(),
        token_hash=token_hash(token),
        person=person,
        maker=None if actor == person else actor,
    )
    _record(actor, "token.create", "Made", made)
    if person is None or person.is_manager:
        transaction.on_commit(publish)
    return token


@transaction.atomic
def revoke_token(*, actor: Actor, token: ApiToken) -> None:
    if actor != token.person:
        require_manager(actor)
    _record(actor, "token.revoke", "Revoked", token)
    token.delete()
    transaction.on_commit(publish)


def tokens_seen_by(person: Person) -> QuerySet[ApiToken]:
    tokens = ApiToken.objects.select_related("person", "maker")
    return tokens if person.is_manager else tokens.filter(person=person)


def dependent_tokens_note(person: Person) -> str:
    """Name the tokens that would stop working if this person were no longer a manager."""
    names = ApiToken.objects.filter(maker=person).order_by("name").values_list("name", flat=True)
    if not names:
        return ""
    return f"These tokens work only while {person} is a manager: {listing(names, most=20)}."


def publish_tokens(publication: Publication) -> Publication:
    """Add the hashes of the tokens that open the model server, the site's own among them."""
    tokens = ApiToken.objects.filter(Q(person=None) | Q(person__role="manager")).order_by("pk")
    working = (token for token in tokens.select_related("person", "maker") if token.is_working)
    hashes = (token_hash(site_token()), *(token.token_hash for token in working))
    return replace(publication, token_hashes=hashes)


def _record(actor: Actor, action: str, verb: str, token: ApiToken) -> None:
    rights = ("with the rights of", token.person) if token.person else ("for", "the model server")
    record(actor, action, "{} the API token {}, {} {}", verb, token.name, *rights)
