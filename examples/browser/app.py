"""The routes."""

import asyncio
import contextlib
from pathlib import Path

from aiohttp import web

import jackpot as jp
from jackpot import codec

from .client import Client
from .conversation import converse
from .errors import Refused
from .hall import Hall
from .roster import Options
from .settings import Settings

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
            web.get("/tables/{id}/socket", _socket),
            web.static("/static", STATIC),
        ]
    )
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(_close)
    return app


async def _page(request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / "index.html")


async def _create(request: web.Request) -> web.Response:
    # A browser will not let another site send this content type, so none can open tables here.
    if request.content_type != "application/json":
        return _error(415, "malformed", "Send the options as application/json.")
    try:
        options = Options.parse(codec.loads(await request.read(), dict))
    except (Refused, jp.JackpotError) as error:
        return _error(400, "malformed", str(error))
    try:
        table_id = request.app[HALL].create(options)
    except Refused as error:
        return _error(503, error.code, str(error))
    return web.json_response({"path": f"/tables/{table_id}"}, status=201)


async def _socket(request: web.Request) -> web.WebSocketResponse:
    hall, transport = request.app[HALL], request.transport
    settings = hall.settings
    socket = web.WebSocketResponse(
        heartbeat=settings.patience, max_msg_size=settings.max_message_bytes, compress=False
    )
    await socket.prepare(request)
    assert transport is not None  # Or else prepare would have raised.
    client = Client(socket, transport, settings.max_backlog)
    delivery = asyncio.create_task(client.deliver())
    try:
        try:
            await converse(hall, request.match_info["id"], socket, client)
        except Refused as why:
            client.dismiss(why)
        if client.dismissed:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(delivery, settings.patience)
    finally:
        delivery.cancel()
    return socket


def _error(status: int, code: str, message: str) -> web.Response:
    return web.json_response({"type": "error", "code": code, "message": message}, status=status)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


async def _close(app: web.Application) -> None:
    app[HALL].close()
