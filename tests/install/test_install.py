"""Each way of installing, into a fresh environment outside the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PLAY = """
import jackpot as jp
from jackpot import arena
from jackpot.bots import Collector, Expert
record = jp.play(jp.Rules(players=4), [Expert, Collector] * 2, seed=7)
assert jp.Record.loads(record.dumps()) == record
print(record.final.phase, arena.match(Expert, Collector, games=2).wins)
"""
USES = {
    "cli": ["jackpot", "watch", "--players", "4"],
    "arena": [
        "python",
        "-c",
        "import jackpot as jp; ours = jp.bots.Collector; "
        "jp.arena.match(lambda rng: ours(rng), ours, games=2)",
    ],
    "rl": ["python", "-c", "import jackpot.rl; jackpot.rl.parallel_env().reset(seed=1)"],
    "testing": [
        "python",
        "-c",
        "from jackpot import bots, testing; testing.check_bot(bots.Collector)",
    ],
}


@pytest.fixture(scope="session")
def sources(tmp_path_factory):
    built = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--outdir", built, ROOT], check=True)
    (wheel,), (sdist,) = built.glob("*.whl"), built.glob("*.tar.gz")
    return {"wheel": wheel.as_uri(), "sdist": sdist.as_uri(), "git": f"git+{ROOT.as_uri()}"}


@pytest.mark.parametrize("extra", ["", *USES])
@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_an_install_plays_a_game_and_names_any_missing_extra(sources, source, extra, tmp_path):
    def run(program, *arguments):
        command = [tmp_path / "env/bin" / program, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    uv, wanted = [sys.executable, "-m", "uv"], f"jackpot-rules[{extra}] @ {sources[source]}"
    subprocess.run([*uv, "venv", "--python", sys.executable, tmp_path / "env"], check=True)
    subprocess.run([*uv, "pip", "install", "--python", tmp_path / "env", wanted], check=True)
    assert list(tmp_path.glob("env/lib/*/site-packages/jackpot/py.typed"))
    assert run("python", "-c", PLAY).stdout == "over 2\n"
    for name, command in USES.items():
        result = run(*command)
        if name == extra or (name, extra) == ("arena", "cli"):
            assert result.returncode == 0, result.stderr
        else:
            assert result.returncode == 1
            assert result.stderr.splitlines()[-1].endswith(f'pip install ".[{name}]"')
