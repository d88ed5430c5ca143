import os
from pathlib import Path

import pytest
from support import ROOT, children, eventually

os.environ.setdefault("PRSI_SIM", str(ROOT / "dist/src/cli/main.js"))
os.environ["PRSI_SIM_QUEUE"] = ""
# For the bots that the tests write.
os.environ["PYTHONPATH"] = os.pathsep.join([str(ROOT / "python"), str(Path(__file__).parent)])


@pytest.fixture(autouse=True)
def _clean(tmp_path, monkeypatch):
    """Each test works in a folder of its own, and leaves no process."""
    monkeypatch.chdir(tmp_path)
    yield
    eventually(lambda: not children())
