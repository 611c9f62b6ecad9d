import pytest

from rummy5000.storage.store import Store
from support.postgres import database  # noqa: F401


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def store(database):  # noqa: F811
    async with Store(database) as store:
        yield store
