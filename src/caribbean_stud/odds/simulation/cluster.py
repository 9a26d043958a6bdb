"""Connects to a Dask scheduler, for the command line. From Python, pass an executor of your own."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

lazy import distributed

from caribbean_stud.game.errors import InputError, quoted


@contextmanager
def cluster(address: str, patience: float = 10) -> Iterator[tuple[Executor, int]]:
    """The cluster's executor, and how many threads it has. Each wait lasts `patience` seconds at most."""
    try:
        connect: Callable[..., distributed.Client] = distributed.Client  # This loads Dask.
    except ImportError:
        raise InputError("a scheduler needs Dask: pip install 'caribbean-stud[dask]'") from None
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # It logs tracebacks for what is told below.
    scheduler = f"the Dask scheduler at {quoted(address)}"
    if not address.strip():
        raise InputError("give the scheduler's address, such as tcp://127.0.0.1:8786")
    try:
        asyncio.run(asyncio.wait_for(_greet(address), patience))
        client = connect(address, timeout=patience, set_as_default=False)
    except Exception as error:
        cause = error if isinstance(error, ValueError) else "no scheduler answers there"
        raise InputError(f"can't reach {scheduler}: {cause}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=patience)
        except TimeoutError:
            raise InputError(f"{scheduler} has no workers") from None
        try:
            yield client.get_executor(), sum(client.nthreads().values())
        except (CancelledError, distributed.KilledWorker, ImportError) as error:
            raise InputError(
                f"{scheduler} couldn't finish the run ({type(error).__name__}). Check that it is still up, "
                "and that it and its workers have this version of caribbean-stud."
            ) from None


async def _greet(address: str) -> None:
    """A `Client` would hang on a malformed address, or on another kind of server, such as Dask's own dashboard."""
    async with distributed.rpc(address, connection_args=distributed.Security().get_connection_args("client")) as peer:
        if (kind := (await peer.identity())["type"]) != "Scheduler":
            raise ValueError(f"that is a {quoted(kind)}")
