"""A folder laid out as CircuitPython lays out a new drive."""

from fritillus.board.profiles import XIAO
from fritillus_host.virtual.boards import BY_ID


def new_board(path, board_id=XIAO, version="10.2.1", chip="C0FFEE000001", about=""):
    """`about` is as "Some board with rp2040"."""
    about = about or BY_ID[board_id].name
    for folder in ("lib", "sd", ".fseventsd"):
        (path / folder).mkdir(parents=True)
    for name, text in {
        "boot_out.txt": f"Adafruit CircuitPython {version} on 2026-05-13; {about}\r\n"
        f"Board ID:{board_id}\r\nUID:{chip}\r\n",
        "code.py": 'print("Hello World!")\n',
        "settings.toml": "",
        "sd/placeholder.txt": "",
        ".metadata_never_index": "",
    }.items():
        (path / name).write_bytes(text.encode())
    return path


def download(folder, version="10.3.0", board_id="m5stack_cores3_se"):
    """Made up, but named as circuitpython.org names its files, and with an image's two headers."""
    image = bytearray(1_800_000)
    image[0], image[12], image[0x10000] = 0xE9, 9, 0xE9
    path = folder / f"adafruit-circuitpython-{board_id}-en_GB-{version}.bin"
    path.write_bytes(image)
    return path
