"""`serve`: the browser table."""

from contextlib import suppress
from typing import Annotated
lazy import socket
lazy import threading
lazy import webbrowser

import typer
lazy import segno

from caribbean_stud.cli.addresses import DEFAULT_PORT, read_url, serving_at, url_of
from caribbean_stud.cli.casino_file import open_casino
from caribbean_stud.cli.options import DbOption
from caribbean_stud.cli.terminal.output import console
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.rules import Rules
lazy from caribbean_stud.web.app import create_app
lazy from caribbean_stud.web.guard import read_root_path
lazy from caribbean_stud.web.server import listen, make_server
lazy from caribbean_stud.web.sharing import is_loopback, reachable_at


def serve(
    lan: Annotated[bool, typer.Option("--lan", help="Let phones and computers on your network join.")] = False,
    host: Annotated[str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = DEFAULT_PORT,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Don't open the page.")] = False,
    rules: Annotated[
        list[str] | None, typer.Option(metavar="R", help="Offer these rules first, beside the presets. Repeatable.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Also answer to this host name. Repeatable.")
    ] = None,
    root_path: Annotated[
        str, typer.Option(metavar="PATH", help="Serve under this path, such as /stud.", show_default=False)
    ] = "",
    db: DbOption = None,
) -> None:
    """Start the browser table."""
    host, names = (host or ("0.0.0.0" if lan else "127.0.0.1")).strip("[]"), allow_host or []
    if lan and is_loopback(host):
        raise InputError(f"--lan needs an address that others can reach, not {host}")
    root = read_root_path(root_path)
    offered = [Rules.load(source) for source in rules or ()]
    with listen(host, port) as listener, open_casino(db) as casino:
        bound, port = listener.getsockname()[:2]
        own, others = reachable_at(host, bound)
        here, shared = url_of(own, port), [url_of(address, port) for address in others]
        own_names = [socket.gethostname(), f"{socket.gethostname()}.local"] if shared else []
        app = create_app(casino, offered, [host, *own_names, *names], shared[0] if shared else None, root)
        # Others reach a server that listens only on this machine through a proxy, which has a scheme of its own.
        named = [read_url(name, "https") for name in names if "://" in name or is_loopback(bound)]
        # With its slash, as a proxy's rule for the path may not match without one.
        page = f"{root}/" if root else ""
        with serving_at(casino.db.path, [site + root for site in dict.fromkeys([*named, *shared, here])], port):
            by_name, on_network = ([site + page for site in sites] for sites in (named, shared))
            _announce(here + page, by_name, on_network, wanted=not is_loopback(bound))
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=[here + page], daemon=True).start()
            with suppress(KeyboardInterrupt):
                make_server(app).run([listener])


def _announce(here: str, named: list[str], shared: list[str], wanted: bool) -> None:
    print(f"Caribbean Stud is dealing at {here}")
    if named:
        print(f"By name: {' or '.join(named)}")
    if shared:
        print(f"On your network: {' or '.join(shared)}")
        segno.make_qr(shared[0]).terminal(compact=not console().options.ascii_only, border=2)
    elif wanted:
        print("This machine has no network address of that kind, so others can't join yet.")
    print("Press Ctrl-C to stop. Open hands are kept.", flush=True)
