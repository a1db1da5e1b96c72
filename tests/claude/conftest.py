import os

import pytest

from tests.claude.service import Service


@pytest.fixture(autouse=True)
def _no_developer_settings(monkeypatch, tmp_path):
    """No profile, host or key of the developer's own reaches a client made here."""
    for name in [name for name in os.environ if name.startswith("ANTHROPIC_")]:
        monkeypatch.delenv(name)
    for name in ("HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))


@pytest.fixture
def service():
    return Service()


@pytest.fixture
def pauses(monkeypatch):
    """The pauses that blocking calls ask for, none of which is waited out."""
    asked = []
    monkeypatch.setattr("typewriter.models.claude.transport.sleep", asked.append)
    return asked
