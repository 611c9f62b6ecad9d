"""5000 Rummy as a PettingZoo environment. Needs the `rl` extra; docs/lab.md describes it."""

from rummy5000.extras import missing_extra

try:
    from rummy5000.env.environment import RummyEnv, env
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("pettingzoo", "gymnasium", "numpy"):
        raise
    raise ModuleNotFoundError(
        missing_extra("rummy5000.env", "PettingZoo", "rl"), name=error.name
    ) from None

__all__ = ["RummyEnv", "env"]
