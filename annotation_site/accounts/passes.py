"""A crowd worker's pass: a signed part of an address, which stands in for a session."""

from django.core.signing import BadSignature, Signer

from annotation_site.accounts.models import Person

_SALT = "crowd-pass"


def crowd_pass(person: Person) -> str:
    return Signer(salt=_SALT, sep=".").sign(str(person.pk))


def person_with_pass(signed: str) -> Person | None:
    try:
        person_id = Signer(salt=_SALT, sep=".").unsign(signed)
    except BadSignature:
        return None
    return Person.objects.filter(pk=person_id, origin=Person.Origin.CROWD, is_active=True).first()
