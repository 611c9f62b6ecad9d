"""All that is done before a snapshot of Python's memory is taken, so that no player waits for it.

Nothing here may touch the device, the clock or chance: every later start would inherit it.
"""

import gc

import rummy5000.pocket.browser  # noqa: F401
from rummy5000 import Round
from rummy5000.app.application import load
from rummy5000.app.routes import ROUTES
from rummy5000.coach.hints import hint_steps
from rummy5000.pocket import precompiled


def load_routes() -> None:
    for route in ROUTES:
        if route.needs in (None, "backups"):
            load(route)


def warm_up() -> None:
    precompiled.use_compiled()
    precompiled.load_templates()
    load_routes()
    round_ = Round.shuffled(2, seed=1)
    hint_steps(round_.view(round_.to_move))  # which reads the expert's network
    gc.collect()
    gc.freeze()  # so that no later collection looks through all this again
