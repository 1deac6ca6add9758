"""The page behind nginx, with TLS, as the manual sets it up."""

import shutil
import socket
import subprocess
import time

import pytest
from playwright.sync_api import expect
from support.example_page import button
from support.example_server import ROOT

CONFIG = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    {folders}
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate cert.pem;
        ssl_certificate_key key.pem;
        {location}
    }}
}}"""


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture(params=[True, False], ids=["with --origin", "without"])
def settings(request, port):
    return {"origins": (f"https://127.0.0.1:{port}",) if request.param else ()}


@pytest.fixture
def nginx(site, port, tmp_path):
    path = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    assert path, "this test needs nginx (on Debian: apt-get install nginx)"
    manual = (ROOT / "docs" / "browser.rst").read_text(encoding="utf-8")
    location = manual.partition("code-block:: nginx\n\n")[2].partition("\n\n")[0]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (tmp_path / "nginx.conf").write_text(
        CONFIG.format(
            port=port,
            folders=" ".join(f"{kind}_temp_path {kind};" for kind in kinds),
            location=location.replace("http://127.0.0.1:8000", site.url),
        )
    )
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=a -keyout key.pem -out cert.pem"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    with subprocess.Popen([path, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as server:
        while not (tmp_path / "nginx.pid").exists():
            assert server.poll() is None
            time.sleep(0.01)
        yield f"https://127.0.0.1:{port}"
        server.terminate()


def test_a_game_is_played_through_a_proxy_if_its_origin_is_given(browser, nginx, settings, caplog):
    with browser.new_context(ignore_https_errors=True) as context:
        page = context.new_page()
        page.goto(nginx)
        page.get_by_label("Your name").first.fill("Ngozi")
        while page.url == f"{nginx}/":  # The page ignores a press in its first half second.
            page.keyboard.press("Enter")
            page.wait_for_timeout(200)
        if settings["origins"]:
            expect(button(page, "3 of clubs")).to_be_visible()
            page.keyboard.press("1")
            expect(page.locator("#story")).to_contain_text("Ngozi passes 3♣ to Ada.")
        else:
            expect(page.locator("#notice")).to_contain_text("The connection is lost")
            assert "See --origin." in caplog.text
