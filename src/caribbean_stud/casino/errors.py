"""What the casino refuses, beyond the rules of play."""

from caribbean_stud.game.errors import IllegalActionError, StudError


class StorageError(StudError):
    """The file can't be used. Nothing was half-applied."""

    def __init__(self, place: object, cause: str) -> None:
        super().__init__(place, cause)
        self.cause = cause
        self.public = f"the casino's file can't be used: {cause}"

    def __str__(self) -> str:
        return "can't use {}: {}".format(*self.args)


class DamagedError(StorageError):
    """The file is ours, but its contents are broken."""


class BusyError(StorageError):
    """Another program is using the file."""


class NotFoundError(StudError):
    """No such player, table or round, or none that the asker may see."""


class NotSeatedError(IllegalActionError):
    """The player has no seat."""


class TableFullError(IllegalActionError):
    """All seven seats are taken."""


class LimitError(StudError):
    """One of the stated limits was reached."""
