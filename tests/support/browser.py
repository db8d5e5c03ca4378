"""People at a real Chromium."""

import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 780}
OPTION_KEYS = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    installed = shutil.which("chromium") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed, args=["--disable-quic"])
        yield browser
        browser.close()


class Visitor:
    """One person's browser window. Script errors and outside requests are noted as faults."""

    def __init__(self, browser, stack, viewport=LAPTOP, **options):
        self.stack, self.faults = stack, []
        self.context = browser.new_context(base_url=stack.url, viewport=viewport, **options)
        self.page = self.context.new_page()
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("console", self._note_policy_breach)
        self.page.on("request", self._note_outside_request)

    def sign_in(self, username="manager", password=None):
        if "/sign-in/" not in self.page.url:
            self.page.goto("/sign-in/")
        self.fill({"Username": username, "Password": password or self.stack.password})
        self.press("Sign in")
        return self

    def fill(self, fields):
        for label, value in fields.items():
            field = self.page.get_by_label(label).first
            if field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(str(value))

    def tick(self, group, *labels):
        for label in labels:
            self.page.get_by_role("group", name=group).get_by_label(label).check()

    def press(self, name):
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=name, exact=True).first.click()

    def follow(self, name):
        with self.page.expect_navigation():
            self.page.get_by_role("link", name=name, exact=True).first.click()

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def wait_for_job(self, seconds=120):
        expect(self.page.locator("[data-unfinished]")).to_have_count(0, timeout=seconds * 1000)
        expect(self.page.locator("h1")).to_contain_text("finished", timeout=1000)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(f"Shift+{key}" if len(key) == 1 and key.isupper() else key)

    def next_assignment(self):
        """The id of the assignment on the screen, or None when the work has run out."""
        self.page.locator(
            "#task:visible, #idle-title:text-matches('All done|Thank you'):visible"
        ).wait_for()
        task = self.page.locator("#task")
        return int(task.get_attribute("data-assignment")) if task.is_visible() else None

    def questions(self):
        return self.page.locator("#answers button").evaluate_all(
            "buttons => buttons.map(button => button.dataset.question)"
        )

    def answer(self, schema, answers):
        """Give the answers by keyboard, and submit. Gives the keys pressed."""
        pressed, names = [], self.questions()

        def press(key):
            pressed.append(key)
            self.keys(key)

        for index, name in enumerate(names):
            cursor, shown = self.page.evaluate(_CURSOR_AND_ANSWER, index)
            if shown != answers[name].replace("_", " "):
                for _ in range((index - cursor) % len(names)):
                    press("ArrowDown")
                code = schema.attribute(name).code_of(answers[name])
                press("0" if code < 0 else OPTION_KEYS[code])
        press("Enter")
        return pressed

    def wait_until_saved(self):
        expect(self.page.locator("#saving")).to_have_text("All saved")

    def check_page(self):
        """No serious accessibility fault, no broken picture, and nothing wider than the window."""
        self.page.wait_for_load_state("load")
        violations = Axe().run(self.page).response["violations"]
        serious = [
            (violation["id"], [node["html"][:200] for node in violation["nodes"][:3]])
            for violation in violations
            if violation["impact"] in ("serious", "critical")
        ]
        assert not serious, (self.page.url, serious)
        assert not self.page.evaluate(_BROKEN_PICTURES), self.page.url
        assert self.fits_the_window(), self.page.url

    def fits_the_window(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_outside_request(self, request):
        if not request.url.startswith((self.stack.url, "data:", "blob:")):
            self.faults.append(request.url)


_CURSOR_AND_ANSWER = """index => {
    const rows = [...document.querySelectorAll("#answers button")];
    const cursor = rows.findIndex(row => row.getAttribute("aria-current") === "true");
    return [cursor, rows[index].querySelector("strong").textContent];
}"""
_BROKEN_PICTURES = "[...document.images].filter(i => i.complete && !i.naturalWidth).map(i => i.src)"
