import signal

# Loaded before any test brings in TensorFlow, whose own SSL library would crash this one.
import aiortc  # noqa: F401
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# Started in the background or by nohup, we would pass ignored signals on to the programs under test.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keeps every test, and every program it starts, away from the user's own settings."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SIGNCAPTION_HOME", str(folder))
    return folder


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With several workers, each file stays whole, and one worker boots the guest for all its tests."""
    for item in items:
        file = item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group("guest" if file.startswith("tests/guest") else file))
