import httpx
import pytest

from caribbean_stud.web.sharing import reachable_at
from stress.harness import ServerProcess
from tests.tabletop import play, seat_players


def test_a_link_opens_the_running_server_and_gives_the_bankroll_back_once(casino, db, run):
    (player,) = seat_players(casino, 1)
    play(casino, player, "fold")
    with ServerProcess(db) as server:
        address, code = run("link", "p0").out.strip().split("/#link=")
        assert address == f"http://localhost:{server.port}"
        with httpx.Client(base_url=server.url, trust_env=False) as browser:
            first, second = (browser.post("/api/session/link", json={"code": code}) for _ in range(2))
    assert (first.json()["balance"], second.status_code) == ("990.00", 404)


def test_players_who_share_a_name_are_listed_to_choose_from(casino, run):
    regular, newcomer = (casino.players.register()[0] for _ in range(2))
    casino.players.profile()
    casino.sit(regular)
    play(casino, regular, "fold")
    ran = run("link", "Player")
    rows = [line.split()[:4] for line in ran.out.splitlines()[2:]]
    assert rows == [[str(regular), "Player", "990.00", "1"], [str(newcomer), "Player", "1,000.00", "0"]]
    assert (ran.code, "choose one with --id" in ran.err, run("link").out) == (2, True, ran.out)
    address, code = run("link", "--id", regular, "--url", "https://stud.test/lab").out.strip().split("/#link=")
    assert (address, casino.players.use_link(code)[0]) == ("https://stud.test", regular)


def test_only_a_browser_player_gets_a_link(casino, run):
    profile = casino.players.profile("Ann")
    for arguments in (["Ann"], ["--id", profile], ["--id", 10**30]):
        assert "there is no browser player" in run("link", *arguments).err


@pytest.mark.parametrize(
    ("host", "bound", "reachable"),
    [
        ("0.0.0.0", "0.0.0.0", ("localhost", ["192.168.1.5"])),
        ("::", "::", ("::1", ["fd00::5"])),
        ("0::0", "::", ("::1", ["fd00::5"])),
        ("127.0.0.1", "127.0.0.1", ("localhost", [])),
        ("mybox", "127.0.1.1", ("mybox", [])),
        ("192.168.1.5", "192.168.1.5", ("192.168.1.5", ["192.168.1.5"])),
    ],
)
def test_only_addresses_that_are_listened_on_are_given_out(host, bound, reachable):
    assert reachable_at(host, bound, lambda: ["192.168.1.5", "fd00::5"]) == reachable


@pytest.mark.parametrize("typed", ["http://stud.test/stud/", "stud.test/stud", "http://stud.test/stud/lab#paytable"])
def test_a_given_address_keeps_its_root_path(casino, run, typed):
    casino.players.register("Ann")
    assert run("link", "Ann", "--url", typed).out.startswith("http://stud.test/stud/#link=")
