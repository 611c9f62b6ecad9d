"""What was released keeps working. When this fails, mend the product and not the recording."""

import pytest

from contract.comparison import breaks
from contract.recordings import SURFACES, released


@pytest.mark.parametrize("name", SURFACES)
def test_nothing_released_has_gone_or_changed_its_type(name):
    observe, alike = SURFACES[name]
    broken = dict.fromkeys(breaks(released(name), observe(), alike))
    assert not broken, "\n".join(broken)
