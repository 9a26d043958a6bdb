"""A real server on loopback, in this process, so that tests can stack its decks."""

import threading
import time

import httpx

from caribbean_stud.casino import upkeep
from caribbean_stud.casino.service import Casino
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.table.sources import Sources
from caribbean_stud.casino.table.tables import MAX_CLOCK_SECONDS
from caribbean_stud.web.app import create_app
from caribbean_stud.web.server import listen, make_server
from tests.tabletop import Clock, Stack


def until(condition, seconds=15):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.01)
    return result


class Server:
    def __init__(self, db, stack=None, **options):
        self.db, self.options, self.port, self.clock = db, options, 0, Clock(time.monotonic)
        self.date = Clock(time.time)
        stack = stack or Stack()
        self.sources = Sources(deck=stack.deal, puzzles=stack.puzzles, date=self.date, stopwatch=self.clock)
        self.start()

    def start(self):
        listener = listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.casino = Casino(Database(self.db), sources=self.sources)
        self.app = create_app(self.casino, **self.options)
        self.uvicorn = make_server(self.app)
        self.thread = threading.Thread(target=self.uvicorn.run, args=[[listener]], daemon=True)
        self.thread.start()
        until(lambda: self.uvicorn.started)

    def run_out_the_clock(self):
        self.clock.advance(MAX_CLOCK_SECONDS)

    def run_for(self, seconds):
        """Let time pass as on a server that is up, which vouches for nobody meanwhile."""
        for _ in range(0, seconds, upkeep.TICK_SECONDS):
            self.date.advance(upkeep.TICK_SECONDS)
            upkeep.tick(self.casino, present=())

    def stop(self):
        self.uvicorn.should_exit = True
        self.thread.join(30)
        self.casino.db.close()


class Bot(httpx.Client):
    """A player who uses the documented API."""

    def __init__(self, url, name=None, table=None):
        super().__init__(base_url=f"{url}/api", trust_env=False, timeout=60, verify=False)
        self.ok("/session", name=name)
        self.table = (self.ok("/table/join", table=table) if table else self.ok("/table"))["table"]["id"]

    def ok(self, path, **body):
        return self.post(path, json=body).raise_for_status().json()

    def look(self):
        return self.get("/table").raise_for_status().json()

    def bet(self, ante="10", **more):
        return self.ok("/table/bet", commitment=self.look()["table"]["commitment"], ante=ante, **more)

    def act(self, action, **more):
        return self.ok("/table/act", round=self.look()["table"]["round"]["id"], action=action, **more)

    @property
    def cookie(self):
        return {"cookie": "; ".join(f"{name}={token}" for name, token in self.cookies.items())}
