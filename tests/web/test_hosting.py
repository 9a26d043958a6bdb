import re

import httpx
import pytest
from websockets.sync.client import connect

from caribbean_stud.game.errors import InputError
from caribbean_stud.web.guard import read_host, read_root_path
from tests.serving import Server


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *((typed, "stud.test") for typed in ("stud.test:8443", "https://Stud.Test/", " STUD.test. ", "stud.test/")),
        ("HTTP://stud.test.:80/lab?x", "stud.test"),
        ("büro.test", "xn--bro-hoa.test"),
        ("my_pc", "my_pc"),
        *((typed, "::1") for typed in ("::1", "[::1]", "http://[::1]:8752/")),
    ],
)
def test_a_host_is_read_as_people_write_it(typed, name):
    assert read_host(typed) == name


@pytest.mark.parametrize(
    "typed", ["", "*", "*.stud.test", "a b", "a.test,b.test", "a..test", "a:port", "a:99999", "[::1", "ftp://a", "me@a"]
)
def test_nonsense_is_no_host(typed):
    with pytest.raises(InputError, match="is not a host name"):
        read_host(typed)


def test_a_root_path_is_read_as_people_write_it():
    assert [read_root_path(typed) for typed in ("", "/", "stud", "/games/stud/")] == ["", "", "/stud", "/games/stud"]
    for typed in ("/a b", "/a/../b", "https://stud.test/a", "/a?b", "/a;b"):
        with pytest.raises(InputError, match="is not a root path"):
            read_root_path(typed)


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    db = tmp_path_factory.mktemp("hosted") / "casino.db"
    server = Server(db, host_names=["https://Stud.Test:8443/"], root_path="/stud/")
    yield server
    server.stop()


@pytest.mark.parametrize(("host", "status"), [("stud.test", 200), ("STUD.test.:8443", 200), ("a.stud.test", 403)])
def test_an_allowed_host_matches(hosted, host, status):
    assert httpx.get(f"{hosted.url}/stud/", headers={"host": host}, trust_env=False).status_code == status


@pytest.mark.parametrize("prefix", ["/stud", ""])
def test_the_site_answers_whether_or_not_the_proxy_strips_its_root(hosted, prefix):
    url = hosted.url + prefix
    with httpx.Client(base_url=f"{url}/api", trust_env=False) as me:
        welcome = me.post("/session")
        assert "Path=/stud;" in welcome.headers["set-cookie"]
        (token,) = welcome.cookies.values()
        me.cookies.clear()
        me.headers.update(bearer := {"authorization": f"Bearer {token}"})
        table = me.post("/table").json()["table"]["id"]
        assert me.get("/table/invitation").json()["url"] == f"{hosted.url}/stud/?table={table}"
        assert me.get("/me").headers["cache-control"] == "no-store"
        assert {me.get(url + path).status_code for path in ("/", "/lab", "/static/lib/api.js")} == {200}
        assert me.get(f"{url}/openapi.json").json()["servers"] == [{"url": "/stud"}]
        with connect(re.sub("^http", "ws", f"{url}/api/table/live"), additional_headers=bearer, proxy=None) as line:
            assert table in line.recv(10)
