"""Connects to a Dask scheduler, for the command line. From Python, pass an executor of your own."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from caribbean_stud.game.errors import InputError, quoted

PATIENCE_SECONDS = 10.0


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """The cluster's executor, and how many threads it has."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("a scheduler needs Dask: pip install 'caribbean-stud[dask]'") from None
    scheduler = f"the Dask scheduler at {quoted(address)}"
    if not address.strip():  # Dask would start a cluster of its own.
        raise InputError("give the scheduler's address, such as tcp://127.0.0.1:8786")
    try:
        client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"can't reach {scheduler}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except TimeoutError:
            raise InputError(f"{scheduler} has no workers") from None
        try:
            yield client.get_executor(), sum(client.nthreads().values())
        except (CancelledError, KilledWorker, ImportError) as error:
            raise InputError(
                f"{scheduler} couldn't finish the run ({type(error).__name__}). Check that it is still up, "
                "and that it and its workers have this version of caribbean-stud."
            ) from None
