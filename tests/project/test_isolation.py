import json
import os
import subprocess
import sys
from pathlib import Path

SHOW = """
import json, os, tests.conftest
names = [name for name in os.environ if name.startswith("ANTHROPIC_")]
print(json.dumps([names, os.listdir(os.environ["ANTHROPIC_CONFIG_DIR"])]))
"""


def test_the_suite_sees_no_profile_of_the_developers(tmp_path):
    (tmp_path / "active_config").write_text("work")
    shell = {**os.environ, "ANTHROPIC_PROFILE": "work", "ANTHROPIC_CONFIG_DIR": str(tmp_path)}
    shown = subprocess.check_output([sys.executable, "-c", SHOW], env=shell, cwd=Path(__file__).parents[2])
    assert json.loads(shown) == [["ANTHROPIC_CONFIG_DIR"], []]
