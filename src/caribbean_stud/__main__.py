"""The start of the `caribbean-stud` process."""

import atexit
import gc
import os

from caribbean_stud.cli import stopping
lazy from caribbean_stud.cli.app import main


def start() -> None:
    # Imports make little garbage. Searching them for it, as they load and at exit, is a sixth of a command's time.
    gc.set_threshold(300_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Our matrices are small, and its idle threads spin.
    stopping.run(lambda: main())  # The lambda puts off the imports until Ctrl-C is handled.


if __name__ == "__main__":
    start()
