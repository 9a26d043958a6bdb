"""Real browsers under WebDriver, each of which takes stud.test for this machine.

Playwright drives only its own builds of Firefox and WebKit. Selenium is told where each driver is, so it fetches none.
"""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.needs import lacking, program

MADE_UP_HOST = "stud.test"
# WebDriver has no console log that every browser keeps.
KEEP_ERRORS = """
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message ?? event.target.outerHTML), true);
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""


@contextmanager
def firefox(_):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.localDomains", MADE_UP_HOST)
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def virtual_screen():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def webkit(folder):
    """It has no headless mode, and no setting for host names: nss_wrapper gives it a hosts file of its own."""
    executable, hosts = program("WebKitWebDriver"), folder / "hosts"
    hosts.write_text(f"127.0.0.1 localhost {MADE_UP_HOST}\n")
    resolver = next(map(str, Path("/usr/lib").glob("*/libnss_wrapper.so")), None) or lacking(
        "libnss-wrapper is not installed"
    )
    with virtual_screen() as display:
        added = {"DISPLAY": display, "GDK_BACKEND": "x11", "LD_PRELOAD": resolver, "NSS_WRAPPER_HOSTS": str(hosts)}
        service = webdriver.WebKitGTKService(executable, env=os.environ | added)
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver


class Driven:
    """A person at the page, as `Visitor` is for Playwright."""

    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, path):
        self.driver.get(self.site + path)
        self.driver.execute_script(KEEP_ERRORS)

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def find(self, selector, wanted, then=lambda element: None):
        """Wait for an element that is `wanted`. If it is redrawn before `then` is done with it, look again."""

        def look(driver):
            for element in reversed(driver.find_elements(By.CSS_SELECTOR, selector)):
                if wanted(element):
                    then(element)
                    return element
            return None

        wait = WebDriverWait(self.driver, 30, 0.1, [StaleElementReferenceException])
        return wait.until(look, f"no such {selector}")

    def sees(self, selector, text):
        self.find(selector, lambda element: text in element.get_property("textContent"))

    def press(self, name, selector="button"):
        def is_named(element):
            return name in (element.get_dom_attribute("aria-label") or element.get_property("textContent"))

        self.find(f"{selector}:not([aria-disabled=true])", is_named, lambda element: element.click())

    def click(self, *commands):
        for command in commands:
            self.press("", f"[data-command={command}]")

    def type(self, keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(keys).perform()

    def cards(self, holder):
        return self.value(f"[...document.querySelectorAll('{holder} .card')].map((card) => card.dataset.card)")
