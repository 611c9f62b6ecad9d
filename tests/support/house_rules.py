"""Hypothesis strategies for house rules, made from the options' own descriptions."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from rummy5000 import Rules
from rummy5000.engine.core.cards import RANKS
from rummy5000.engine.rules.options import OPTIONS

seeded = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)


def values_of(option):
    if option.kind == "choice":
        return st.sampled_from(option.values)
    if option.kind == "ranks":
        return st.lists(st.sampled_from(RANKS), max_size=option.most, unique=True)
    if option.kind == "lines":
        return st.text(max_size=option.most).filter(lambda text: option.read(text) is not None)
    # No value of nought, since a game in which nothing scores is refused.
    number = st.integers(max(option.least, 1), option.most)
    return st.tuples(number, number, number) if option.kind == "faces" else number


any_rules = (
    st.fixed_dictionaries({}, optional={key: values_of(option) for key, option in OPTIONS.items()})
    .filter(lambda keys: keys.get("twos", True) or "2" not in keys.get("always_wild", ()))
    .map(lambda keys: Rules(**keys))
)
