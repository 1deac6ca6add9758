"""The wheel in Pyodide, under Node, by the example that the manual shows."""

import json
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)
    assert done.returncode == 0, done.stdout + done.stderr[-4000:]
    return done.stdout


def test_a_game_is_played_saved_and_finished_with_no_server(tmp_path):
    run(sys.executable, "-m", "pip", "wheel", HERE.parents[1], "--wheel-dir", tmp_path)
    saw = json.loads(run("node", HERE / "offline.mjs", *tmp_path.glob("*.whl")).splitlines()[-1])

    assert len(saw["first"]["view"]["hand"]) == 5
    assert saw["forged"].startswith("You can only act for your own seat")
    assert set(saw["refusals"]) == {None}
    assert saw["saved"]["view"]["passes"] >= 1
    assert saw["restored"] == saw["saved"], "an hour later, in a new Python, nothing has moved"
    assert saw["last"]["news"][-1]["type"] == "game_ended"
