"""`fritillus doctor`"""

import time
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from fritillus_host.doctor import findings
from fritillus_host.doctor import report as reports
from fritillus_host.doctor.examination import Examination
from fritillus_host.event import Event
from fritillus_host.logger.serial_ports import Scanner, shared
from fritillus_host.messages.errors import WrongCall
from fritillus_host.messages.terminal import plain, say
from fritillus_host.system.clock import Clock

_LISTEN_S = 12
_LISTEN_BY_RADIO_S = 30  # a table may first have to miss the logger, and then find the channel

app = typer.Typer()


@app.command()
def doctor(
    file: Annotated[Path | None, typer.Argument(help="Where --report writes.")] = None,
    port: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Examine only this port.")
    ] = None,
    event: Annotated[Path | None, typer.Option(help="Reach its tables by radio too.")] = None,
    seconds: Annotated[float | None, typer.Option(min=0, help="The longest to listen.")] = None,
    report: Annotated[
        bool, typer.Option("--report", help="Also write a file to send us, with no names or keys.")
    ] = False,
) -> None:
    """List ports and units, explain what is wrong, and collect self-tests and timings."""
    if file and not report:
        raise WrongCall(f"Put --event or --report before {file}. See `fritillus doctor --help`.")
    file = file or reports.USUAL_PATH
    if report:
        reports.check_path(file)
    if seconds is None:
        seconds = _LISTEN_BY_RADIO_S if event else _LISTEN_S
    keys = {}
    if event:
        with Event.open(event) as opened:
            keys[opened.id] = bytes.fromhex(opened.key)
    clock, examination = Clock(), Examination(keys)
    with closing(Scanner(examination, clock, port or [])) as scanner:
        scanner.step()
        until = clock.steady() + seconds
        while clock.steady() < until and not examination.complete:
            examination.step(clock.steady())
            time.sleep(0.01)
        troubles = scanner.troubles | {name: shared(name) for name in scanner.robbed}
        lines = [*findings.of_laptop(), *findings.of_units(examination, troubles)]
        for line in lines:
            print(plain(line.text))
        if report:
            reports.write(file, examination, len(scanner.troubles))
            say(f"Wrote {file.resolve()}. It holds no names and no keys.")
    if any(line.wrong for line in lines):
        raise typer.Exit(1)
