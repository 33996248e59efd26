import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.helpers import as_row

ROOT = Path(__file__).parent.parent


def test_the_wheel_resolves_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT / "rasa_ctxres", source / "rasa_ctxres")
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", "-x", source], check=True)
    (wheel,) = (source / "dist").glob("*.whl")
    assert wheel.stat().st_size < 100e6
    with zipfile.ZipFile(wheel) as content:
        content.extractall(site)
    needed = ["integration/page/chat.js", "presets/zh/rehearsal.txt", "presets/en/rehearsal.txt"]
    assert all((site / "rasa_ctxres" / name).exists() for name in needed)

    code = "import sys, rasa_ctxres.cli as cli; print(cli.__file__); sys.exit(cli.main(['rewrite', '-']))"
    row = json.dumps(as_row("加拿大总理是谁?", "贾斯汀鲁铎", "他老爸是谁")).encode()
    origin, output = subprocess.check_output([sys.executable, "-c", code], input=row, cwd=site).splitlines()
    assert Path(origin.decode()).is_relative_to(site)
    assert json.loads(output)["rewrite"] == "贾斯汀鲁铎老爸是谁"
