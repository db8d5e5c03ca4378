"""Who is calling, what they may do, and how often."""

from typing import Any

from django.conf import settings
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from annotation_site.accounts.limits import check_entry_rate, seconds_to_wait
from annotation_site.accounts.models import ApiToken, Person
from annotation_site.accounts.passes import holder_of
from models.releases.publication import token_hash

ANYONE, ANNOTATORS, MANAGERS = "anyone", "annotators", "managers"
_SECONDS = {"second": 1, "minute": 60, "hour": 3600}


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Person, ApiToken] | None:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
        if scheme.casefold() != "bearer":
            return None
        tokens = ApiToken.objects.select_related("person", "maker")
        token = next(iter(tokens.filter(token_hash=token_hash(secret.strip()))), None)
        if token and token.person and token.is_working:
            return token.person, token
        check_entry_rate(request)
        if token and not token.person:
            raise AuthenticationFailed(
                "This token opens the model server alone. For the site, make one with "
                "`tagbooth token NAME --as PERSON`."
            )
        raise AuthenticationFailed("This token is wrong or revoked.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class CrowdPass(BaseAuthentication):
    """The crowd's work page sends its pass in the address, since a picture can send no header."""

    def authenticate(self, request: Request) -> tuple[Person, None] | None:
        if (signed := request.query_params.get("pass")) is None:
            return None
        if person := holder_of(signed):
            return person, None
        check_entry_rate(request)
        raise AuthenticationFailed("This pass is wrong, or its worker has been removed.")


class CrowdPassScheme(OpenApiAuthenticationExtension):
    target_class, name = CrowdPass, "crowdPass"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "apiKey", "in": "query", "name": "pass"}


class BearerTokenScheme(OpenApiAuthenticationExtension):
    target_class, name = BearerToken, "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class AsThePagesAllow(BasePermission):
    """An operation is for managers unless it says otherwise."""

    message = "This is for managers."

    def has_permission(self, request: Request, view: Any) -> bool:
        handler = getattr(view, str(request.method).lower(), None)
        who = getattr(handler, "who", ANNOTATORS)  # with no handler, the reply is a 405
        if who == ANYONE:
            check_entry_rate(request)
            return True
        return isinstance(request.user, Person) and (who == ANNOTATORS or request.user.is_manager)


class PersonsRate(BaseThrottle):
    """One counter a window. DRF's own throttles copy a list of every request, on each request."""

    def allow_request(self, request: Request, view: Any) -> bool:
        most, period = settings.API_RATE.split("/")
        key = f"api:{request.user.pk}"
        self._wait = seconds_to_wait(key, int(most), _SECONDS[period]) if request.user.pk else 0
        return not self._wait

    def wait(self) -> float:
        return self._wait
