"""What would stall every table if it were left until its first use."""

import gc

lazy import segno

from caribbean_stud.casino.service import Casino
from caribbean_stud.game.moves import Action
from caribbean_stud.web.runtime.messages import scene_message


def get_ready() -> None:
    """Play a hand in memory to import and build all that play uses."""
    with Casino.practice() as casino:
        player, _ = casino.players.register()
        round = casino.bet(player, casino.sit(player).table.commitment, 10).table.round
        assert round
        scene_message(casino.act(player, round.id, Action.RAISE))
    segno.make_qr("an invitation").svg_data_uri()
    gc.freeze()  # A search of all that for garbage takes a tenth of a second.
