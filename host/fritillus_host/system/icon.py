"""The icon that starts Fritillus, made as each system wants it."""

import os
import plistlib
import re
import shlex
import subprocess
import sys
from pathlib import Path

from PIL import Image, ImageDraw
from platformdirs import user_data_path, user_desktop_path

from fritillus_host.messages.errors import Problem

_START = (sys.executable, "-m", "fritillus_host")
# Paths come through the environment, so that none is read as PowerShell. Style 7 is minimised.
_SHORTCUTS = """$ErrorActionPreference = 'Stop'
foreach ($place in 'Desktop', 'Programs') {
  $path = Join-Path ([Environment]::GetFolderPath($place)) 'Fritillus.lnk'
  $link = (New-Object -ComObject WScript.Shell).CreateShortcut($path)
  $link.TargetPath = $env:FRITILLUS_PYTHON
  $link.Arguments = '-m fritillus_host'
  $link.IconLocation = $env:FRITILLUS_ICON
  $link.WindowStyle = 7
  $link.Save()
}"""


def on_windows() -> str:
    picture = _drawn(user_data_path("Fritillus", appauthor=False) / "icon.ico")
    paths = {"FRITILLUS_PYTHON": sys.executable, "FRITILLUS_ICON": str(picture)}
    command = ["powershell", "-NoProfile", "-Command", _SHORTCUTS]
    if subprocess.run(command, env=os.environ | paths).returncode:
        raise Problem("Windows refused to make the icon. Type `fritillus` in PowerShell instead.")
    return "on the desktop and in the Start menu"


def on_a_mac() -> str:
    """It runs in Terminal, since macOS lets no bare script ask for the Documents folder."""
    app = Path.home() / "Applications" / "Fritillus.app"
    resources = _drawn(app / "Contents" / "Resources" / "icon.icns").parent
    _program(inner := resources / "Fritillus.command", f"#!/bin/sh\nexec {shlex.join(_START)}\n")
    opening = shlex.join(["open", "-g", "-a", "Terminal", str(inner)])
    _program(app / "Contents" / "MacOS" / "Fritillus", f"#!/bin/sh\nexec {opening}\n")
    about = {
        "CFBundleExecutable": "Fritillus",
        "CFBundleIconFile": "icon.icns",
        "CFBundlePackageType": "APPL",
        "LSArchitecturePriority": ["arm64", "x86_64"],  # or a script is said to need Rosetta
    }
    (app / "Contents" / "Info.plist").write_bytes(plistlib.dumps(about))
    try:
        (user_desktop_path() / "Fritillus").symlink_to(app)
    except OSError as error:
        if not isinstance(error, FileExistsError):
            return f"in {app.parent}"
    return f"on the desktop and in {app.parent}"


def on_linux() -> str:
    picture = _drawn(user_data_path("Fritillus") / "icon.png")
    # A desktop entry is unescaped twice: once as a value, and once as a command.
    python = re.sub(r'(["`$\\])', r"\\\1", sys.executable).replace("\\", "\\\\")
    entry = (
        "[Desktop Entry]\nType=Application\nName=Fritillus\nCategories=Game;\n"
        f'Icon={picture}\nExec="{python.replace("%", "%%")}" -m fritillus_host\n'
    )
    _program(user_data_path("applications") / "fritillus.desktop", entry)
    if not user_desktop_path().is_dir():
        return "among your applications"
    _program(user_desktop_path() / "fritillus.desktop", entry)
    return "on the desktop and among your applications"


def _program(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    path.chmod(0o755)


def _drawn(path: Path) -> Path:
    """A die on a red wall."""
    picture = Image.new("RGBA", (1024, 1024))
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((64, 64, 960, 960), 200, "#8a1e15", "#e6bc5a", 28)
    pen.rounded_rectangle((242, 242, 782, 782), 90, "#f8efd9")
    for centre in ((372, 372), (652, 372), (512, 512), (372, 652), (652, 652)):
        pen.circle(centre, 54, "#17100d")
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.resize((512, 512), Image.Resampling.LANCZOS).save(path)
    return path
