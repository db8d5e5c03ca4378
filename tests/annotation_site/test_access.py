"""Every URL, as a manager, a round's annotator, an outsider, nobody and another manager."""

from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from annotation_site.accounts import services as accounts
from annotation_site.accounts.models import ApiToken, Invitation, Person
from annotation_site.avatars.models import Avatar, Identity
from annotation_site.jobs.models import Job
from annotation_site.predictors.models import Release
from annotation_site.predictors.services import start_training
from annotation_site.rounds.exports import dataset_for_job
from annotation_site.rounds.services import team_of
from annotation_site.rounds.work.crowd import create_link
from annotation_site.schemas.services import save_schema
from annotation_site.studies.services import Plan, create_study
from models.tags.schema_format import parse_yaml
from tests.support.command import free_port
from tests.support.project import client_of, give, said, take
from tests.support.tags import EXAMPLE_YAML

ROLES = ("manager", "annotator", "outsider", "nobody", "colleague")
ANYONE = set(ROLES)
SIGNED_IN = {"manager", "colleague", "annotator", "outsider"}
THE_ROUND = {"manager", "colleague", "annotator"}
THE_HOLDER = {"annotator"}
MANAGERS = {"manager", "colleague"}
THE_OWNER = {"manager"}

WHO_MAY = {
    **dict.fromkeys(["sign-in", "sign-out", "join", "crowd"], ANYONE),
    **dict.fromkeys(["home", "change-password"], SIGNED_IN),
    **dict.fromkeys(["work", "work-lease", "work-asset"], THE_ROUND),
    **dict.fromkeys(["work-answer", "work-picture"], THE_HOLDER),
    **dict.fromkeys(
        """people add-person person reset-password invite withdraw-invitation create-token
        revoke-token activity jobs job retry-job
        schemas new-schema save-schema import-schema schema edit-schema export-schema discard-draft
        photos import-photos picture systems add-system system queue-assets
        new-round new-design-round new-direct-round next-round import-table round tag-table export
        download-dataset round-settings add-photos open-or-close report report-attribute retrievals
        review round-items round-item publish-asset-tags annotators annotator leave-out
        new-crowd-link close-crowd-link crowd-workers
        predictors train run model-card release release-starter roll-back prefill try-it
        studies new-study paper-tables study""".split(),  # noqa: SIM905
        MANAGERS,
    ),
    **dict.fromkeys(["avatars", "rate-avatars", "new-identity"], MANAGERS),
    **dict.fromkeys(
        """avatar avatar-progress avatar-file animate-avatar stop-avatar delete-avatar
        identity identity-photo delete-identity""".split(),  # noqa: SIM905
        THE_OWNER,
    ),
}


def routes(patterns=None, inherited=()):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        parameters = (*inherited, *entry.pattern.converters)
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, parameters)
        else:
            yield entry.name, parameters


def test_every_url_is_listed_here():
    assert sorted(name for name, _ in routes()) == sorted(WHO_MAY)


@pytest.fixture
def world(manager, people, photos, system, start, settings):
    annotator, outsider = people[:2]
    round, direct = (
        start(team=team_of([annotator])),
        start(name="direct", kind="direct", version=None, team=team_of([annotator])),
    )
    give(take(round, annotator), "long side")
    run = start_training(actor=manager, round=round, preset="fast")
    dataset_for_job(run.job, round)
    run.card.parent.mkdir(parents=True)
    run.card.write_text("A card")
    Job.objects.update(status="finished")
    plan = Plan("study", "matching", system.pk, 5, 1, [round.pk])
    link = create_link(actor=manager, round=round, items_each=1, most_workers=1)
    accounts.create_token(actor=manager, name="script")
    invitation = accounts.invite(actor=manager, role="annotator", note="")
    draft = save_schema(actor=manager, data=parse_yaml(EXAMPLE_YAML.replace("example", "other")))
    colleague = Person.objects.create(username="colleague", role="manager")
    settings.MODEL_SERVER_URL = f"http://127.0.0.1:{free_port()}"
    return SimpleNamespace(
        people=dict(zip(ROLES, (manager, annotator, outsider, None, colleague), strict=True)),
        values={
            "round_id": round.pk,
            "person_id": annotator.pk,
            "item_id": photos[0].pk,
            "assignment_id": take(round, annotator).pk,
            "version_id": draft.pk,
            "system_id": system.pk,
            "job_id": run.job_id,
            "run_id": run.pk,
            "release_id": Release.objects.create().pk,
            "link_id": link.pk,
            "invitation_id": Invitation.objects.get().pk,
            "token_id": ApiToken.objects.get().pk,
            "token": link.token,
            "avatar_id": Avatar.objects.create(owner=manager, key="a").pk,
            "identity_id": Identity.objects.create(owner=manager, key="b").pk,
            "file": "avatar.glb",
            "column": 0,
            "number": 0,
        },
        overrides={
            "join": {"token": invitation},
            "study": {"round_id": create_study(actor=manager, plan=plan).pk},
            "work-asset": {"round_id": direct.pk, "item_id": system.assets.first().pk},
        },
    )


@pytest.mark.parametrize("role", ROLES)
def test_each_role_reaches_exactly_what_it_may(world, role):
    wrong = []
    body = {"revision": 1, "seconds": 1, "answers": said("long side")}
    for name, parameters in routes():
        values = world.values | world.overrides.get(name, {})
        url = reverse(name, kwargs={parameter: values[parameter] for parameter in parameters})
        with transaction.atomic():
            client = client_of(world.people[role])
            replies = [client.get(url), client.post(url, body, content_type="application/json")]
            transaction.set_rollback(True)
        turned_away = [
            reply.status_code in (403, 404) or "/sign-in/?next=" in reply.get("Location", "")
            for reply in replies
            if reply.status_code != 405
        ]
        if set(turned_away) != {role not in WHO_MAY[name]}:
            wrong.append((name, [reply.status_code for reply in replies]))
    assert wrong == []


def test_stored_files_have_no_address_of_their_own(manager, photos):
    for prefix in ("/", "/files/", "/media/", "/static/"):
        assert client_of(manager).get(prefix + photos[0].original).status_code == 404


def test_the_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)
