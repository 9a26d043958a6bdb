"""A person at the page."""

from playwright.sync_api import expect

DESKTOP, PHONE = {"width": 1440, "height": 860}, {"width": 360, "height": 640}


class Visitor:
    def __init__(self, page):
        self.page, self.errors, self.expected = page, [], []
        page.on("console", lambda message: message.type in ("error", "warning") and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack))

    def unexpected_errors(self):
        return [error for error in self.errors if not any(text in error for text in self.expected)]

    def move(self, command):
        return self.page.locator(f"[data-command={command}][aria-disabled=false]")

    def click(self, *commands):
        for command in commands:
            self.move(command).click()

    def spot(self, wager):
        self.move("rebet").wait_for()
        self.page.click(f"button[data-wager={wager}]")

    def press(self, name):
        self.page.get_by_role("button", name=name).last.click()

    def panel(self, name):
        self.page.locator("[data-command]").first.wait_for()
        if self.page.is_visible("#menu-button"):
            self.page.click("#menu-button")
        self.page.click(f"[data-panel={name}]")
        self.page.locator("dialog[open]").wait_for()
        return self.page.locator("dialog[open]").last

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
