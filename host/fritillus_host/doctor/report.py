"""One file for a builder to send to the project.

It is made only of what is listed here, so no key, guest, path, port or serial number can get in.
"""

import json
import platform
from pathlib import Path
from typing import Any

from serial.tools.list_ports import comports

from fritillus import __version__
from fritillus.wire.messages import Hello
from fritillus_host.doctor.examination import Examination, Patient
from fritillus_host.doctor.findings import VITALS
from fritillus_host.logger import channel
from fritillus_host.logger.serial_ports import find_boards
from fritillus_host.messages.errors import WrongCall

USUAL_PATH = Path("fritillus-report.json")
_OPENING = b'{\n  "fritillus report"'


def check_path(path: Path) -> None:
    """Before the examination, so that nobody waits for a refusal."""
    if path.is_dir() or not path.parent.is_dir():
        raise WrongCall(f"The report cannot be {path}. Name a file in a folder that exists.")
    if path.exists():
        with path.open("rb") as file:
            if file.read(len(_OPENING)) not in (_OPENING, b""):
                raise WrongCall(f"{path} is not an earlier report. Give the report another name.")


def write(path: Path, examination: Examination, unopened: int) -> None:
    bridges = [seen.hello for seen in examination.sessions.bridges.values() if seen.hello]
    found = find_boards()
    report = {
        "fritillus report": 1,
        "laptop": {
            "fritillus": __version__,
            "python": platform.python_version(),
            "system": f"{platform.system()} {platform.release()} {platform.machine()}",
        },
        "ports": {
            "boards": [f"{one.vid:04x}:{one.pid:04x}" for one in comports() if one.device in found],
            "found": len(found),
            "would not open": unopened,
            "silent": sum(wire.heard_at is None for wire in examination.wires.values()),
        },
        "bridges": [_of_bridge(hello) for hello in bridges],
        "tables": [_of_table(patient) for patient in examination.patients.values()],
    }
    path.write_bytes(json.dumps(report, indent=2).encode() + b"\n")


def _of_unit(hello: Hello) -> dict[str, Any]:
    return {"board": hello.board, "fritillus": hello.version}


def _of_bridge(hello: Hello) -> dict[str, Any]:
    return _of_unit(hello) | {
        "radio works": hello.role == "bridge",
        "channel": hello.channel or channel.USUAL,
        "networks": channel.networks(hello),
    }


def _of_table(patient: Patient) -> dict[str, Any]:
    status = patient.status
    return _of_unit(patient.caller.hello) | {
        "table": status and status.table,
        "carrier": patient.caller.route.carrier,
        "uptime s": status and status.uptime_ms // 1000,
        "starts": status and status.boot,
        **{name: patient.vitals.get(name) for name in VITALS},
        "self-test": dict(sorted(patient.results.items())),
        "timings ms": dict(sorted(patient.timing.items())),
    }
