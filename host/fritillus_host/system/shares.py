"""Tells whether a folder is on the network, where SQLite's write-ahead log is not safe."""

import re
import sys
from pathlib import Path

_NETWORK = re.compile(r"nfs\d?|cifs|smb\w*|afpfs|afs|webdav|fuse\.(sshfs|gvfsd-fuse|rclone)")


def is_on_a_share(path: Path) -> bool:
    path = path.resolve()  # which turns a mapped drive's letter into its share's name
    if sys.platform == "win32":
        return not path.drive.endswith(":")
    import psutil

    kinds = {Path(one.mountpoint): one.fstype for one in psutil.disk_partitions(all=True)}
    kind = next((kinds[place] for place in (path, *path.parents) if place in kinds), "")
    return bool(_NETWORK.fullmatch(kind))
