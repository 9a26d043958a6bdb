"""The whole site under a path, through a real nginx that is set up as the manual says."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.serving import until
from tests.test_docs import blocks

pytestmark = pytest.mark.slow
CONFIG = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port}; {location} }} }}"""
FOLDERS = " ".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(params=["", "/"], ids=["path left on", "path taken off"])
def site(request, db, tmp_path):
    """The address that `serve` prints for the proxy."""
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)("nginx is not installed")
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(process.terminate)
            return process

        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
            serve = f"serve --no-browser --port 0 --root-path stud --allow-host http://stud.test:{port}"
            server = start(sys.executable, "-m", "caribbean_stud", *serve.split(), stdout=subprocess.PIPE, text=True)
            direct, named = (server.stdout.readline().split()[-1] for _ in range(2))
        assert named == f"http://stud.test:{port}/stud/"
        behind = direct.removeprefix("http://localhost:").removesuffix("/stud/")
        location = blocks("commands.md", "nginx")[0].replace("8752", behind + request.param)
        (tmp_path / "nginx.conf").write_text(CONFIG.format(folders=FOLDERS, port=port, location=location))
        start(nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr")
        until(lambda: is_open(port))
        yield named


def test_the_whole_site_works_through_nginx(site, visit, run):
    me, asked = visit(site=site, path=""), []
    me.may("deal")
    me.page.on("request", lambda request: asked.append(request.url))
    assert [cookie["path"] for cookie in me.page.context.cookies()] == ["/stud"]
    invitation = me.invitation()
    assert invitation.startswith(f"{site}?table=")
    with me.page.expect_websocket() as opened:
        me.page.reload()
    assert opened.value.url.startswith(f"ws{site.removeprefix('http')}api/")
    me.click("deal", "fold")
    me.sees("#balance", "990.00")

    with opened.value.expect_event("framereceived", lambda message: '"seat":' in message and "Friend" in message):
        friend = visit(site=invitation, path="")
        friend.page.get_by_label("Your name").fill("Friend")
        friend.page.keyboard.press("Enter")
    friend.page.close()

    link = run("link", "Host").out.splitlines()[0]
    assert link.startswith(f"{site}#link=")
    elsewhere = visit(site=link, path="")
    elsewhere.sees("#balance", "990.00")
    elsewhere.page.close()

    for page, selector, text in (("drills", "#announcer", "The dealer shows"), ("lab", ".verdict", "matches")):
        me.page.goto(site + page)
        me.sees(selector, text)
        links = me.page.eval_on_selector_all("a[href]", "(links) => links.map((link) => link.href)")
        assert links
        asked += links
    me.page.close()
    assert [url for url in asked if not url.startswith((site, "data:", "blob:"))] == []
