import asyncio
import json
import random

from hybrid_openie.service.replies import SentencesResponse


def test_a_reply_too_large_for_memory_is_sent_whole():
    parts = [[random.Random(seed).randbytes(500_000).hex()] for seed in range(9)]
    reply, sent = SentencesResponse(), []
    for part in parts:
        reply.add(part)

    async def send(message):
        sent.append(message.get("body", b""))

    asyncio.run(reply.with_fields(errors=[])({}, None, send))
    body = b"".join(sent)
    assert json.loads(body) == {"errors": [], "sentences": [text for (text,) in parts]}
    assert reply.headers["content-length"] == str(len(body))
