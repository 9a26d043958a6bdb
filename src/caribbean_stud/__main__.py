"""The start of the `caribbean-stud` process."""

import atexit
import gc


def start() -> None:
    # Imports make little garbage. Searching them for it, as they load and at exit, is a sixth of a command's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    from caribbean_stud.cli.app import main

    main()


if __name__ == "__main__":
    start()
