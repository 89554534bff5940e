import asyncio

from hybrid_openie.service.batcher import Batcher


def test_waiting_shares_run_together_small_first_and_fail_alone():
    calls = []

    def invert(numbers):
        calls.append(numbers)
        return [1 / number for number in numbers]

    async def submit():
        batcher = Batcher(budget=10)
        shares = [
            batcher.submit(invert, numbers, cost) for numbers, cost in [([8], 10), ([1, 2], 2), ([0], 3), ([5], 4)]
        ]
        shares[3].cancel()
        return await asyncio.gather(*shares[:3], return_exceptions=True)

    large, small, failed = asyncio.run(submit())
    assert (large, small, type(failed)) == ([0.125], [1, 0.5], ZeroDivisionError)
    assert calls == [[1, 2, 0], [1, 2], [0], [8]]
