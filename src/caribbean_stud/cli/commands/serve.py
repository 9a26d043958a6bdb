"""`serve`: the browser table."""

from contextlib import suppress
from typing import Annotated

import typer

from caribbean_stud.cli.options import DbOption
from caribbean_stud.cli.terminal.output import console
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.rules import Rules

_EVERYWHERE = ("0.0.0.0", "::")


def serve(
    lan: Annotated[bool, typer.Option("--lan", help="Let phones and computers on your network join.")] = False,
    host: Annotated[str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8752,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Don't open the page.")] = False,
    rules: Annotated[
        list[str] | None, typer.Option(metavar="R", help="Offer these rules first, beside the presets. Repeatable.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Also answer to this host name. Repeatable.")
    ] = None,
    db: DbOption = None,
) -> None:
    """Start the browser table."""
    import socket
    import threading
    import webbrowser

    from caribbean_stud.casino.service import Casino
    from caribbean_stud.web.app import create_app
    from caribbean_stud.web.server import listen, make_server
    from caribbean_stud.web.sharing import is_loopback, lan_addresses

    host = host or (_EVERYWHERE[0] if lan else "127.0.0.1")
    if lan and is_loopback(host):
        raise InputError(f"--lan needs an address that others can reach, not {host}")
    offered = [Rules.load(source) for source in rules or ()]
    with listen(host, port) as listener, Casino.open(db) as casino:

        def url(name: str) -> str:
            return f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}"

        shared = [url(name) for name in (lan_addresses() if host in _EVERYWHERE else [host]) if not is_loopback(name)]
        own_names = [socket.gethostname(), f"{socket.gethostname()}.local"] if shared else []
        app = create_app(casino, offered, [host, *own_names, *(allow_host or ())], shared[0] if shared else None)
        here = url("localhost" if host in ("0.0.0.0", "127.0.0.1") else "::1" if host == "::" else host)
        _announce(here, shared, wanted=not is_loopback(host))
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
        with suppress(KeyboardInterrupt):
            make_server(app).run([listener])


def _announce(here: str, shared: list[str], wanted: bool) -> None:
    print(f"Caribbean Stud is dealing at {here}")
    if shared:
        import segno

        print(f"On your network: {' or '.join(shared)}")
        segno.make_qr(shared[0]).terminal(compact=not console().options.ascii_only, border=2)
    elif wanted:
        print("This machine has no network address, so others can't join yet.")
    print("Press Ctrl-C to stop. Open hands are kept.", flush=True)
