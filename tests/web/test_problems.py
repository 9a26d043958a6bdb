import httpx
import pytest

from tests.serving import Server


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("problems") / "casino.db")
    with httpx.Client(base_url=f"{server.url}/api", trust_env=False) as client:
        yield client
    server.stop()


@pytest.mark.parametrize(
    ("body", "path", "cause"),
    [
        ({"rules": {"extends": "online", "raise_pays": {"flush": "x"}}}, ["rules", "raise_pays", "flush"], "'x' is"),
        ({"rules": {"extends": "online", "min_ante": 501}}, ["rules", "min_ante"], "501.00 is above"),
        ({"hand": "As", "seen": "As"}, ["seen"], "the ace of spades"),
        ({"ante": []}, ["ante"], "Input should be"),
    ],
)
def test_a_refusal_gives_the_path_to_its_field(client, body, path, cause):
    problem = client.post("/lab/hand", json=body).json()
    assert problem["path"] == path
    assert problem["message"].startswith(": ".join([repr(path[0]), *path[1:], cause]))


def test_a_refusal_about_no_field_has_an_empty_path(client):
    problem = client.get("/table").json()
    assert (problem["error"], problem["path"]) == ("no_session", [])
