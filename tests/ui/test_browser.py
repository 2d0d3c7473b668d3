"""Opening the page, with a small program as the user's browser."""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from signcaption.ui.browser import NoBrowserError, open_page
from tests.support import assert_refused, signcaption
from tests.waiting import wait_until

PAGE = "http://127.0.0.1:1/?token=secret"
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems hide command lines")


def answer_to(url):
    address = urlsplit(url)
    with closing(HTTPConnection(address.netloc, timeout=60)) as connection:
        connection.request("GET", address.path)
        response = connection.getresponse()
        return response.status, response.getheader("Location")


def test_the_token_is_on_no_command_line_and_goes_to_this_user_alone(monkeypatch):
    given, user = [], os.getuid()
    monkeypatch.setenv("BROWSER", "any")
    monkeypatch.setattr("webbrowser.open", lambda url: given.append(url) or True)
    with ThreadPoolExecutor() as pool:
        opening = pool.submit(open_page, PAGE)
        (url,) = wait_until(lambda: given)
        assert "secret" not in url
        assert answer_to(url + "x") == (403, None)
        monkeypatch.setattr("os.getuid", lambda: user + 1)
        assert answer_to(url) == (403, None)
        monkeypatch.setattr("os.getuid", lambda: user)
        assert answer_to(url) == (303, PAGE)
        opening.result(60)


@pytest.mark.parametrize("desktop", [False, True])
def test_no_browser(monkeypatch, desktop):
    tried = threading.Event()
    monkeypatch.setattr("webbrowser.open", lambda _: tried.set())
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.setenv(name, "any" if desktop else "")
    with pytest.raises(NoBrowserError, match="status --json"):
        open_page(PAGE)
    assert tried.is_set() == desktop


def test_open_needs_a_running_agent():
    assert_refused(signcaption("open"), "not running")
