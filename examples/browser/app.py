"""The routes."""

import asyncio
import logging
from collections.abc import AsyncIterator
from functools import lru_cache
from pathlib import Path

from aiohttp import web
from sqlalchemy.exc import SQLAlchemyError

import jackpot as jp
from jackpot import codec, review

from .errors import Refused
from .hall import CANNOT_SAVE, Hall
from .lobby import Options
from .settings import Settings
from .sockets import Line

log = logging.getLogger(__name__)

STATIC = Path(__file__).parent / "static"
HALL = web.AppKey("hall", Hall)
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def make_app(settings: Settings) -> web.Application:
    app = web.Application(client_max_size=settings.max_message_bytes)
    app[HALL] = Hall(settings)
    app.add_routes(
        [
            web.get("/", _page),
            web.post("/tables", _create),
            web.get("/tables/{id}", _page),
            web.get("/tables/{id}/", _without_slash),
            web.get("/tables/{id}/socket", _socket),
            web.get("/tables/{id}/games/{game:[0-9]{1,9}}", _replay),
            web.get("/tables/{id}/games/{game}/", _without_slash),
            web.static("/static", STATIC),
            web.get("/{anything:.*}", _nothing),
        ]
    )
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(_dismiss_all)
    app.cleanup_ctx.append(_ticking)
    return app


async def _page(request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / "index.html")


async def _nothing(request: web.Request) -> web.FileResponse:
    """The page says that a link leads nowhere, and offers the way home."""
    return web.FileResponse(STATIC / "index.html", status=404)


async def _without_slash(request: web.Request) -> web.Response:
    raise web.HTTPPermanentRedirect(request.rel_url.raw_path.removesuffix("/"))


async def _replay(request: web.Request) -> web.StreamResponse:
    hall, name, game = request.app[HALL], request.match_info["id"], int(request.match_info["game"])
    try:
        hall.lobby(name)  # Which takes in a table of an older version.
        page = await asyncio.to_thread(_replay_page, hall, name, game)
    except (Refused, jp.JackpotError):
        return await _nothing(request)
    # The page brings its own policy, which lacks only what a meta tag cannot say.
    policy = {"Content-Security-Policy": "frame-ancestors 'none'"}
    return web.Response(text=page, content_type="text/html", headers=policy)


@lru_cache(maxsize=8)
def _replay_page(hall: Hall, name: str, game: int) -> str:
    """It shows every hand and sign, so the library refuses it for a game that is not over."""
    return review.html(hall.record(name, game), back=f"/tables/{name}")


async def _create(request: web.Request) -> web.Response:
    # A browser will not let another site send this content type, so none can open tables here.
    if request.content_type != "application/json":
        return _error(415, "bad_message", "Send the options as application/json.")
    try:
        options = Options.parse(codec.loads(await request.read(), dict))
    except (Refused, jp.JackpotError) as error:
        return _error(400, "bad_message", str(error))
    try:
        table_id = request.app[HALL].create(options)
    except Refused as error:
        return _error(503, error.code, str(error))
    except SQLAlchemyError as error:
        log.error("A new table cannot be saved: %s", error.__cause__)
        return _error(503, **CANNOT_SAVE.data)
    return web.json_response({"path": f"/tables/{table_id}"}, status=201)


async def _socket(request: web.Request) -> web.StreamResponse:
    hall, transport = request.app[HALL], request.transport
    settings = hall.settings
    if _is_foreign(request, settings):
        # A browser hides this answer from its page, so only the log can explain it.
        log.warning("Refused a page from %a. See --origin.", request.headers["Origin"])
        return _error(403, "foreign_origin", "Another site's page cannot connect to this table.")
    socket = web.WebSocketResponse(  # aiohttp refuses a message of max_msg_size itself.
        heartbeat=settings.patience, max_msg_size=settings.max_message_bytes + 1, compress=False
    )
    try:
        await socket.prepare(request)
    except ConnectionError:
        return web.Response(status=400)  # The page gave up on this socket while its line stalled.
    assert transport is not None  # Or else prepare would have raised.
    await Line(hall, socket, transport).serve(request.match_info["id"])
    return socket


def _is_foreign(request: web.Request, settings: Settings) -> bool:
    """Whether another site's page sent this. Browsers always say, and other programs need not."""
    origin = request.headers.get("Origin")
    ours = (f"http://{request.host}", f"https://{request.host}", *settings.origins)
    return origin is not None and all(origin.lower() != o.lower().rstrip("/") for o in ours)


def _error(status: int, code: str, message: str) -> web.Response:
    return web.json_response({"code": code, "message": message}, status=status)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)


async def _ticking(app: web.Application) -> AsyncIterator[None]:
    async def tick() -> None:
        while True:
            await asyncio.sleep(0.05)
            try:
                app[HALL].tick()
            except Exception as error:
                if not isinstance(error, SQLAlchemyError):  # The hall reports those, once.
                    log.exception("A table could not be advanced")
                await asyncio.sleep(1)

    task = asyncio.create_task(tick())
    yield
    task.cancel()
    app[HALL].engine.dispose()


async def _dismiss_all(app: web.Application) -> None:
    for name in app[HALL].clients:
        for visitor in app[HALL].visitors(name):
            visitor.dismiss(Refused("restarting", "The server has stopped."))
