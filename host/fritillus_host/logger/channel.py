"""The radio channel of a ball. The logger moves the bridges to it, and the tables follow."""

from fritillus.wire.messages import CHANNELS, Hello
from fritillus_host.event import Event
from fritillus_host.messages.errors import WrongCall

USUAL = CHANNELS[0]


def chosen(event: Event) -> int:
    return event.channel or USUAL


def choose(event: Event, channel: int) -> None:
    if channel not in CHANNELS:
        raise WrongCall(f"The radio's channel must be 1, 6 or 11, not {channel}.")
    event.channel = channel


def networks(bridge: Hello) -> dict[int, int]:
    """By channel, how many of the venue's a bridge heard; nothing if it did not listen."""
    return dict(zip(CHANNELS, bridge.networks, strict=False))


def survey(bridge: Hello) -> str:
    counts = ", ".join(f"{count} on channel {on}" for on, count in networks(bridge).items())
    return counts and f"Wi-Fi networks near it: {counts}."


def quieter(bridge: Hello) -> int | None:
    """The channel with the fewest networks, if that is fewer than on the bridge's own."""
    counts = networks(bridge)
    best = min(counts, key=counts.__getitem__, default=USUAL)
    return best if counts.get(best, 0) < counts.get(bridge.channel, 0) else None
