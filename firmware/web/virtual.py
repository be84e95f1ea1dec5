"""The virtual tray: dice thrown with a click, or read from a photo."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Annotated

import msgspec
from aiohttp import web

from firmware.app.events import Landed
from firmware.app.ports import Seen
from firmware.web.acts import still_asked
from firmware.web.link import Link
from firmware.web.ports import Dice
from firmware.web.state import Json
from rules.core.dice import MOST_DICE

LARGEST_PHOTO = 25_000_000
UPLOAD_SECONDS = 60.0
MOST_UPLOADS = 2  # each is held in memory


class ThrowRequest(msgspec.Struct):
    prompt: str
    again: frozenset[Annotated[int, msgspec.Meta(ge=0, lt=MOST_DICE)]] = frozenset()


class VirtualTrayRoutes:
    def __init__(self, link: Link, dice: Dice) -> None:
        self.lying: Json = {"id": "", "dice": []}
        self._link, self._dice = link, dice
        self._jpeg = b""
        self._in_the_air = asyncio.Lock()
        self._uploads = asyncio.Semaphore(MOST_UPLOADS)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/api/throw", self.throw),
            web.post("/api/photo", self.photo),
            web.get("/api/seen.jpg", self.picture),
        ]

    async def throw(self, request: web.Request) -> web.Response:
        throw = msgspec.json.decode(await request.read(), type=ThrowRequest)
        start = partial(self._dice.roll, again=sorted(throw.again))
        return await self._fly(throw.prompt, lambda: start(self._link.tray.wanted_dice), photo=False)

    async def photo(self, request: web.Request) -> web.Response:
        if self._uploads.locked():
            raise web.HTTPTooManyRequests(text="Other photos are being read. Try again in a moment.")
        async with self._uploads:
            start = partial(self._dice.read_photo, await _upload(request))
            return await self._fly(request.query.get("prompt"), start, photo=True)

    async def picture(self, request: web.Request) -> web.Response:
        if not self._jpeg:
            raise web.HTTPNotFound(text="Nothing has been thrown yet.")
        return web.Response(body=self._jpeg, content_type="image/jpeg")

    async def _fly(self, prompt: str | None, start: Callable[[], Future[Seen]], photo: bool) -> web.Response:
        def begin() -> Future[Seen]:
            still_asked(self._link, prompt)
            return start()

        if self._in_the_air.locked():
            raise web.HTTPConflict(text="The dice are still rolling.")
        async with self._in_the_air:
            seen = await asyncio.wrap_future(await self._link.ask(begin))
            used = await self._link.ask(partial(self._land, prompt, seen, photo))
        return web.json_response({"used": used})

    def _land(self, prompt: str | None, seen: Seen, photo: bool) -> bool:
        """Hands the dice to the tray, on its loop.

        Like real dice, they lie there whether or not they were wanted.
        """
        tray, reading = self._link.tray, seen.reading
        dice = [
            {"value": die.value, "sure": die.sure, "thrown": die.thrown, "across": across, "down": down}
            for die, (across, down) in zip(reading.dice, seen.places, strict=True)
        ]
        self._jpeg = seen.jpeg
        self.lying = {"id": secrets.token_hex(4), "dice": dice, "problem": reading.problem, "photo": photo}
        self._link.changed()
        still_asked(self._link, prompt)
        used = tray.catcher is not None
        self._link.loop.wake()
        tray.handle(Landed(reading, virtual=True))
        return used


async def _upload(request: web.Request) -> bytes:
    """Receives a photo.

    One too large is refused at the headers if they give the size, and else at the first byte too many.
    """
    photo = bytearray()
    async with asyncio.timeout(UPLOAD_SECONDS):
        while (size := max(len(photo), request.content_length or 0)) <= LARGEST_PHOTO:
            if not (piece := await request.content.readany()):
                return bytes(photo)
            photo += piece
    raise web.HTTPRequestEntityTooLarge(LARGEST_PHOTO, size, text="That is over 25 MB. Send a smaller copy.")
