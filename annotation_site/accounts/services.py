import secrets
from collections.abc import Iterable
from datetime import timedelta

from axes.utils import reset as forget_failed_sign_ins
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string

from annotation_site.accounts.access import Actor, require_manager
from annotation_site.accounts.audit import record
from annotation_site.accounts.models import ApiToken, Invitation, Person
from annotation_site.publishing import publish
from models.tags.errors import InputError, suggest
from models.tags.publication import token_hash

INVITATION_LIFETIME = timedelta(days=7)
MAX_NAME_LENGTH = 150


def new_password() -> str:
    # No letters that look like digits, since it is read off a screen.
    return "-".join(get_random_string(4, "abcdefghjkmnpqrstuvwxyz23456789") for _ in range(4))


@transaction.atomic
def add_person(*, actor: Actor, username: str, role: str) -> tuple[Person, str]:
    require_manager(actor)
    password = new_password()
    person = _create_member(username, role, password)
    record(actor, "person.add", f"Added {person} as {role}")
    return person, password


@transaction.atomic
def add_first_manager() -> tuple[Person, str] | None:
    if Person.objects.team().filter(role=Person.Role.MANAGER).exists():
        return None
    taken = Person.objects.filter(username__iexact="manager").exists()
    username = f"manager-{secrets.token_hex(2)}" if taken else "manager"
    return add_person(actor=None, username=username, role=Person.Role.MANAGER)


@transaction.atomic
def reset_password(*, actor: Actor, person: Person) -> str:
    require_manager(actor)
    if person.origin not in (Person.Origin.TEAM, Person.Origin.IMPORTED):
        raise InputError(f"{person} is a {person.origin} annotator, and has no password.")
    password = new_password()
    person.set_password(password)
    person.origin = Person.Origin.TEAM
    person.save(update_fields=["password", "origin"])
    forget_failed_sign_ins(username=person.username)
    record(actor, "person.password", f"Reset the password of {person}")
    return password


@transaction.atomic
def change_person(*, actor: Actor, person: Person, role: str, is_active: bool) -> None:
    require_manager(actor)
    person.role, person.is_active = role, is_active
    person.save(update_fields=["role", "is_active"])
    if not Person.objects.team().filter(role=Person.Role.MANAGER).exists():
        raise InputError("That would leave the project without a manager.")
    state = "can sign in" if is_active else "cannot sign in"
    record(actor, "person.change", f"{person} is now {role} and {state}")


def person_named(name: str) -> Person:
    person = Person.objects.filter(username__iexact=name).first()
    if person is None:
        hint = suggest(name, Person.objects.team().values_list("username", flat=True))
        raise InputError(f"There is nobody called '{name}'. {hint}")
    return person


def annotators_named(names: Iterable[str], origin: str) -> dict[str, Person]:
    """The people behind the names in a table. New ones get no way to sign in."""
    people = {person.username.casefold(): person for person in Person.objects.all()}
    found = {}
    for name in names:
        if len(name) > MAX_NAME_LENGTH:
            raise InputError(
                f"The annotator '{name[:40]}…' has a name over {MAX_NAME_LENGTH} long."
            )
        found[name] = people.get(name.casefold()) or Person.objects.create(
            username=name, origin=origin, password=make_password(None)
        )
    return found


@transaction.atomic
def invite(*, actor: Actor, role: str, note: str) -> str:
    require_manager(actor)
    token = secrets.token_urlsafe(24)
    invitation = Invitation.objects.create(
        token_hash=token_hash(token),
        role=role,
        note=note,
        expires_at=timezone.now() + INVITATION_LIFETIME,
    )
    record(actor, "invitation.create", f"Made an {invitation}")
    return token


@transaction.atomic
def withdraw_invitation(*, actor: Actor, invitation: Invitation) -> None:
    require_manager(actor)
    invitation.delete()
    record(actor, "invitation.withdraw", f"Withdrew the {invitation}")


@transaction.atomic
def accept_invitation(*, invitation: Invitation, username: str, password: str) -> Person:
    deleted, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if not deleted:
        raise InputError("This invitation has already been used.")
    person = _create_member(username, invitation.role, password)
    record(person, "invitation.accept", f"Accepted the {invitation}")
    return person


@transaction.atomic
def create_token(*, actor: Actor, name: str) -> str:
    require_manager(actor)
    if not 0 < len(name.strip()) <= 100:
        raise InputError("Give the token a name of 1 to 100 characters.")
    token = f"tb_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(name=name.strip(), token_hash=token_hash(token))
    record(actor, "token.create", f"Made the API token {name}")
    transaction.on_commit(publish)
    return token


@transaction.atomic
def revoke_token(*, actor: Actor, token: ApiToken) -> None:
    require_manager(actor)
    token.delete()
    record(actor, "token.revoke", f"Revoked the API token {token}")
    transaction.on_commit(publish)


def _create_member(username: str, role: str, password: str) -> Person:
    person = Person(username=Person.normalize_username(username), role=role)
    person.set_password(password)
    if Person.objects.filter(username__iexact=person.username).exists():
        raise InputError(f"The name {username} is taken.")
    try:
        person.full_clean()
    except ValidationError as error:
        raise InputError(" ".join(error.messages)) from None
    person.save()
    return person
