"""Caribbean Stud Poker: the game, its exact odds, and a play-money casino."""

import lazy_loader

# The public names are listed in __init__.pyi. Each loads on first use, so nobody waits for a library they don't need.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
