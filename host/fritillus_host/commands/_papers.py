"""How the commands that make a page to print save it."""

from pathlib import Path

from fritillus_host.messages.terminal import plain
from fritillus_host.results.saving import save_page


def write_page(html: str, paper: str, event: Path, output: Path | None) -> None:
    """By default beside the event's file, as "ball-report.html". Prints where it went."""
    output = output or event.with_name(f"{event.stem}-{paper}.html")
    save_page(html, output, event)
    print(plain(output))
