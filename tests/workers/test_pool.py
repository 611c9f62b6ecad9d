import asyncio
import contextlib
import os
import signal
import time

import pytest

from rummy5000.protocol.refusal import Busy
from rummy5000.workers.pool import Pool, Workers

pytestmark = pytest.mark.anyio

LONG = 120


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def pool():
    pool = Pool(size=1, queue=1, niceness=1, grace=0)
    yield pool
    await pool.close()


async def test_jobs_reuse_one_process_at_a_lower_priority(pool):
    worker = await pool.run(os.getpid, timeout=LONG)
    assert await pool.run(print, "noise", timeout=LONG) is None
    assert await pool.run(os.getpid, timeout=LONG) == worker != os.getpid()
    assert await pool.run(os.nice, 0, timeout=LONG) == min(os.nice(0) + 1, 19)


async def test_a_failed_job_names_its_error_but_not_what_it_held(pool):
    with pytest.raises(Busy, match="ValueError") as failure:
        await pool.run(int, "7H", timeout=LONG)
    assert "7H" not in str(failure.value)


async def test_a_job_cannot_take_the_machines_memory(pool):
    with pytest.raises(Busy, match="MemoryError"):
        await pool.run(bytearray, 600 * 2**20, timeout=LONG)
    assert await pool.run(abs, -1, timeout=LONG) == 1


async def test_a_job_that_overruns_loses_its_process(pool):
    worker = await pool.run(os.getpid, timeout=LONG)
    with pytest.raises(Busy, match="too long"):
        await pool.run(time.sleep, 10 * LONG, timeout=0.05)
    assert await pool.run(os.getpid, timeout=LONG) != worker


async def test_a_worker_that_dies_is_replaced(pool):
    with pytest.raises(Busy, match="process stopped"):
        await pool.run(signal.raise_signal, signal.SIGKILL, timeout=LONG)
    assert await pool.run(abs, -7, timeout=LONG) == 7


async def test_a_caller_that_gives_up_leaves_no_answer_for_the_next(pool):
    await pool.run(os.getpid, timeout=LONG)
    abandoned = asyncio.create_task(pool.run(abs, -1, timeout=LONG))
    await asyncio.sleep(0)
    abandoned.cancel()
    assert await pool.run(abs, -2, timeout=LONG) == 2


async def test_a_full_queue_refuses_at_once(pool):
    jobs = [pool.run(abs, -n, timeout=LONG) for n in (1, 2, 3)]
    running, queued, refused = await asyncio.gather(*jobs, return_exceptions=True)
    assert (running, queued) == (1, 2)
    assert "too much to think about" in str(refused)


async def test_a_job_that_has_queued_for_half_its_time_is_not_started(pool):
    jobs = [pool.run(time.sleep, 0.6, timeout=LONG), pool.run(abs, -1, timeout=1)]
    await pool.run(os.getpid, timeout=LONG)
    _, queued = await asyncio.gather(*jobs, return_exceptions=True)
    assert "too long" in str(queued)


async def test_a_move_does_not_wait_behind_a_review_and_closing_ends_both():
    async with contextlib.aclosing(Workers(processes=1)) as workers:
        reviewer = await workers.background.run(os.getpid, timeout=LONG)
        review = asyncio.create_task(workers.background.run(time.sleep, 10 * LONG, timeout=LONG))
        mover = await workers.live.run(os.getpid, timeout=LONG)
        assert not review.done()
    with contextlib.suppress(asyncio.CancelledError):
        await review
    for worker in (reviewer, mover):
        with pytest.raises(ProcessLookupError):
            os.kill(worker, 0)
