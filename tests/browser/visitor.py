"""A person at the page."""

import json

from playwright.sync_api import expect

DESKTOP, PHONE = {"width": 1440, "height": 860}, {"width": 360, "height": 640}
CALL = """async ([url, method, body]) => {
    const response = await fetch(url, { method, body, headers: { "content-type": "application/json" } });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
}"""


class Visitor:
    def __init__(self, page):
        self.page, self.errors, self.expected = page, [], []
        page.on("console", lambda message: message.type in ("error", "warning") and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack))

    def unexpected_errors(self):
        return [error for error in self.errors if not any(text in error for text in self.expected)]

    def new_tab(self, url):
        tab = Visitor(self.page.context.new_page())
        tab.page.goto(url)
        return tab

    def api(self, path, method=None, **body):
        """Call the server with this browser's cookie, behind the back of its table page."""
        self.shows("[data-command]")
        method = method or ("POST" if body else "GET")
        return self.page.evaluate(CALL, [f"/api/{path}", method, json.dumps(body) if body else None])

    def configure(self, **settings):
        self.api("me", "PATCH", **settings)

    def shows(self, selector):
        """Wait, looking at every frame: a locator soon backs off to half a second."""
        self.page.wait_for_function("(selector) => document.querySelector(selector) !== null", arg=selector)

    def move(self, command):
        return self.page.locator(f"[data-command={command}][aria-disabled=false]")

    def may(self, command):
        self.shows(f"[data-command={command}][aria-disabled=false]")
        return self.move(command)

    def click(self, *commands):
        for command in commands:
            self.may(command).click()

    def spot(self, wager):
        self.may("rebet")
        self.page.click(f"button[data-wager={wager}]")

    def press(self, name):
        self.page.get_by_role("button", name=name).last.click()

    def panel(self, name):
        self.shows("[data-command]")
        if self.page.is_visible("#menu-button"):
            self.page.click("#menu-button")
        self.page.click(f"[data-panel={name}]")
        self.shows("dialog[open]")
        return self.page.locator("dialog[open]").last

    def friends(self, name="Host"):
        """The panel, as someone who is asked for their name first."""
        self.panel("friends").get_by_label("Your name").fill(name)
        self.press("Go on")
        return self.page.get_by_role("dialog", name="Friends", exact=True)

    def invitation(self):
        return self.friends().get_by_label("Invitation link").input_value()

    def sees(self, selector, text):
        expect(self.page.locator(selector).last).to_contain_text(text)

    def hand(self):
        cards = self.page.locator(".own .card[data-card]:not([data-card=''])")
        expect(cards).to_have_count(5)
        return [card.get_attribute("data-card") for card in cards.all()]

    def fits(self):
        """Nothing sticks out sideways, in the page or a dialog."""
        return self.page.evaluate(
            "[document.documentElement, ...document.querySelectorAll('dialog')]"
            ".every((node) => node.scrollWidth <= node.clientWidth)"
        )
