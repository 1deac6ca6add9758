"""The page's JavaScript, checked by ``tsc`` against json-schema-to-typescript's types."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from support.example_client import Visitor, misfire, on_a_loop, partners
from support.example_server import ROOT, Host, one_letter

from jackpot import codec

HERE = Path(__file__).parent
STATIC = ROOT / "examples" / "browser" / "static"


def run(tool, *arguments):
    path = HERE / "node_modules" / ".bin" / tool
    assert path.exists(), "first run: npm ci --prefix tests/browser"
    done = subprocess.run([path, *arguments], capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


@pytest.fixture(scope="module")
def types(tmp_path_factory):
    """The library's types, as TypeScript."""
    schema = tmp_path_factory.mktemp("schema") / "jackpot.json"
    schema.write_text(json.dumps(codec.schema()), encoding="utf-8")
    status, text = run("json2ts", "--input", schema)
    assert status == 0, text
    return text


def tsc(folder, types, page=(str(STATIC),), **options):
    """Check the page, and any TypeScript in the folder."""
    (folder / "jackpot.d.ts").write_text(types, encoding="utf-8")
    paths = {"jackpot": ["./jackpot.d.ts"], "protocol": [str(STATIC / "protocol.d.ts")]}
    config = {
        "extends": str(HERE / "tsconfig.json"),
        "compilerOptions": {"paths": paths, **options},
        "include": [*page, "."],
    }
    (folder / "tsconfig.json").write_text(json.dumps(config), encoding="utf-8")
    return run("tsc", "--project", folder)


@on_a_loop
async def test_the_page_and_the_servers_frames_fit_the_types(tmp_path, types):
    async with Host(tmp_path / "data", new_game=one_letter) as host:
        link, ngozi, tunde = await partners(host.url)
        watcher = await Visitor.seated(link, "Bola", "B")
        for tell in ("cap", "yawn"):
            await ngozi.act("fire", tell=tell)
        await ngozi.do(request="concede")
        host.skip(16)
        await misfire(host, tunde)
        await tunde.do(request="rematch")
        await ngozi.attempt("pass", card="3C")
    await ngozi.closed
    messages = ngozi.messages + watcher.messages
    assert any(message.get("lobby", {}).get("summary") for message in messages)
    sample = f'export const messages: import("protocol").Message[] = {json.dumps(messages)};'
    (tmp_path / "frames.ts").write_text(sample, encoding="utf-8")
    assert tsc(tmp_path, types) == (0, "")


def test_the_rooms_client_stands_alone_and_needs_no_dom(tmp_path, types):
    """It is checked as a worker's script, and with a host that sends plain replies."""
    shutil.copy(STATIC / "js" / "room-client.js", tmp_path)
    use = """import { connectToRoom } from "./room-client.js";
        const room = connectToRoom({ url: "", onMessage: (reply) => reply.frame.view.holder });
        room.ask({ request: "rematch" });
        // @ts-expect-error
        room.ask({ action: { type: "fire", seat: 0, card: "3C" } });"""
    (tmp_path / "use.ts").write_text(use, encoding="utf-8")
    assert tsc(tmp_path, types, page=[], lib=["es2023", "webworker"]) == (0, "")


def test_a_change_to_the_schema_is_noticed(tmp_path, types):
    status, text = tsc(tmp_path, types.replace("tell_log", "tell_history"))
    assert status != 0
    assert "'tell_log' does not exist" in text


def test_the_page_is_formatted():
    status, text = run("prettier", "--print-width=100", "--check", STATIC)
    assert status == 0, text
