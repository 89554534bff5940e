import asyncio
import time

import pytest
from hybrid_openie.service.threads import in_thread


def test_cancelled_work_has_stopped_by_the_time_that_its_caller_hears():
    events = []

    def work(checkpoint):
        try:
            for _ in range(2000):
                checkpoint()
                time.sleep(0.01)
            events.append("finished")
        finally:
            events.append("stopped")

    async def give_up():
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(in_thread(work), 0.03)
        events.append("heard")

    asyncio.run(give_up())
    assert events == ["stopped", "heard"]
