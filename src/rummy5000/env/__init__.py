"""5000 Rummy for PettingZoo and Gymnasium. Needs the `rl` extra; docs/lab.md describes both."""

from rummy5000.extras import missing_extra

try:
    import gymnasium

    from rummy5000.env.environment import RummyEnv, env
    from rummy5000.env.solo import SoloEnv
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("pettingzoo", "gymnasium", "numpy"):
        raise
    raise ModuleNotFoundError(
        missing_extra("rummy5000.env", "PettingZoo", "rl"), name=error.name
    ) from None

__all__ = ["RummyEnv", "SoloEnv", "env"]

gymnasium.register("Rummy5000-v0", "rummy5000.env.solo:SoloEnv")
