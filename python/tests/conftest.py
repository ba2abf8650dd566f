import os
import sysconfig

import pytest


@pytest.fixture(autouse=True)
def installed_programs(monkeypatch: pytest.MonkeyPatch) -> None:
    """The programs of this environment come first, whether or not it is activated."""
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
