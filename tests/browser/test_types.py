"""The page's JavaScript, checked by ``tsc`` against types generated from ``codec.schema()``."""

import json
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
    status, text = run("json2ts", "--maxItems=-1", "--input", schema)
    assert status == 0, text
    return text


def tsc(folder, types):
    """Check the page, and any TypeScript in the folder."""
    (folder / "jackpot.d.ts").write_text(types, encoding="utf-8")
    paths = {"jackpot": ["./jackpot.d.ts"], "protocol": [str(STATIC / "protocol.d.ts")]}
    config = {
        "extends": str(HERE / "tsconfig.json"),
        "compilerOptions": {"paths": paths},
        "include": [str(STATIC), "."],
    }
    (folder / "tsconfig.json").write_text(json.dumps(config), encoding="utf-8")
    return run("tsc", "--project", folder)


@on_a_loop
async def test_the_page_and_the_servers_frames_fit_the_types(tmp_path, types):
    async with Host(tmp_path / "data", new_game=one_letter) as host:
        path, ngozi, tunde = await partners(host.url)
        watcher = await Visitor.connect(host.url + path)
        await watcher.next("table")
        await misfire(host, tunde)
        await ngozi.send(type="ping", key="1")
        await ngozi.catch_up()
    await ngozi.closed
    frames = ngozi.frames + watcher.frames
    assert {frame["type"] for frame in frames} == {"token", "table", "pong", "done", "error", "bye"}
    sample = f'export const frames: import("protocol").Frame[] = {json.dumps(frames)};'
    (tmp_path / "frames.ts").write_text(sample, encoding="utf-8")
    assert tsc(tmp_path, types) == (0, "")


def test_a_change_to_the_schema_is_noticed(tmp_path, types):
    status, text = tsc(tmp_path, types.replace("tell_log", "tell_history"))
    assert status != 0
    assert "'tell_log' does not exist" in text


def test_the_page_is_formatted():
    status, text = run("prettier", "--print-width=100", "--check", STATIC)
    assert status == 0, text
