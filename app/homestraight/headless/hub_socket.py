"""Carries a `Link` over aiohttp. It reconnects, and catches up with what it missed."""

from __future__ import annotations

import asyncio

import aiohttp
from yarl import URL

from homestraight.director.hub_link import RETRY_SECONDS, SILENT_SECONDS, Link
from homestraight.errors import InputError


async def connect_remote(link: Link, address: str) -> None:
    """Keep `link` connected, until cancelled, to the hub that printed `address`."""
    try:
        page = URL(address if "://" in address else f"http://{address}")
    except ValueError as error:
        raise InputError(f"give the director's address that the hub printed: {error}") from error
    headers = {"Authorization": f"Bearer {page.query['token']}"} if "token" in page.query else {}
    timeout = aiohttp.ClientTimeout(sock_connect=SILENT_SECONDS, sock_read=SILENT_SECONDS)

    async def converse(socket: aiohttp.ClientWebSocketResponse) -> None:
        outbox: asyncio.Queue[str] = asyncio.Queue()
        link.opened(outbox.put_nowait)

        async def send() -> None:
            while True:
                await socket.send_str(await outbox.get())

        sending = asyncio.create_task(send())
        try:
            while (message := await socket.receive(SILENT_SECONDS)).type is aiohttp.WSMsgType.TEXT:
                link.receive(message.data)
        finally:
            sending.cancel()
            link.closed()

    async with aiohttp.ClientSession(headers=headers, timeout=timeout) as session:
        while True:
            try:
                async with session.ws_connect(page.join(URL(link.path)), max_msg_size=0) as socket:
                    await converse(socket)
            except (OSError, aiohttp.ClientError) as error:
                if not link.race:  # never reached, so probably the wrong address
                    cause = "it needs its token" if getattr(error, "status", 0) == 401 else error
                    raise InputError(f"no hub at {page.with_query(None)}: {cause}") from error
            await asyncio.sleep(RETRY_SECONDS)
