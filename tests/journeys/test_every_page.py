"""Every page that links lead to, on an empty project and on the demo's, wide and narrow."""

from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from tests.support.browser import LAPTOP, PHONE, Visitor
from tests.support.stack import RunningStack

ALWAYS = {
    "home",
    "schemas",
    "edit-schema",
    "photos",
    "system",
    "predictors",
    "try-it",
    "paper-tables",
}
WHEN_FULL = {"round", "report", "report-attribute", "retrievals", "round-item", "annotator", "work"}


def crawl(visitor):
    """One page for each kind of address. Gives the kinds."""
    seen, waiting = {"home"}, ["/"]
    while waiting:
        address = waiting.pop()
        assert visitor.page.goto(address).status == 200, address
        if address.startswith("/work/"):
            visitor.next_assignment()
        for viewport in (PHONE, LAPTOP):
            visitor.page.set_viewport_size(viewport)
            assert visitor.fits_the_window(), (address, viewport)
        visitor.check_page()
        links = visitor.page.locator("a[href^='/']").evaluate_all(
            "all => all.map(a => a.getAttribute('href'))"
        )
        # Lists are newest first, and the oldest round is the full one.
        for link in reversed(links):
            name = resolve(urlsplit(link).path).view_name
            if name not in seen and not link.startswith("/api/"):
                seen.add(name)
                waiting.append(link)
    return seen


@pytest.mark.parametrize(("command", "expected"), [("up", ALWAYS), ("demo", ALWAYS | WHEN_FULL)])
def test_every_page_is_sound(browser, tmp_path, command, expected):
    with RunningStack(tmp_path / "home", command) as stack:
        visitor = Visitor(browser, stack)
        visitor.page.goto("/")
        visitor.check_page()
        assert crawl(visitor.sign_in()) >= expected
        assert visitor.faults == []
