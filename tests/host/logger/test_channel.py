"""Moving a ball to another radio channel."""

import pytest

from fritillus.wire.messages import Hello, read_hello
from fritillus_host.logger import channel
from tests.support.in_process import fritillus
from tests.support.probes import link_of


def on(ball, place):
    return ball.air.channels.get(place.unit.address, 1)


def with_a_fixed_channel(place):
    """Its hello ends after the words, and nothing moves its radio."""
    while "fritillus.wire.messages" not in place.unit.modules:
        place.unit.step()
    hello = place.unit.modules["fritillus.wire.messages"].Hello
    pack = hello.pack

    def old_hello(self):
        self.version = "1.0.0"
        return pack(self)[: -1 - len(self.networks)]

    hello.pack = old_hello
    place.unit.modules["fritillus.board.radio"].Radio.tune = lambda *_: None
    return place


@pytest.mark.parametrize("number", [6, 11])
def test_in_mid_ball_the_bridge_moves_and_the_tables_follow_within_half_a_minute(ball, number):
    bridge, table = ball.bridge(), ball.table(cable=False)
    ball.settle()
    assert fritillus("channel", ball.path, number)[:2] == (0, f"{number}\n")
    ball.play(2)
    ball.until(lambda: ball.in_step(table), seconds=30)
    assert (on(ball, bridge), on(ball, table), len(ball.throws())) == (number, number, 2)
    assert ball.notices == ""


def test_the_channel_outlasts_a_restart_of_everything(ball):
    channel.choose(ball.event, 11)
    bridge, table = ball.bridge(), ball.table(cable=False)
    ball.settle()
    ball.start_logger()
    for place in (bridge, table):
        place.unit.power_on()
    ball.until(lambda: link_of(table).carrier, seconds=12)
    assert on(ball, table) == 11


@pytest.mark.parametrize("away_s", range(18, 30, 2))
def test_tables_that_seek_an_absent_laptop_are_back_within_seconds_of_it(ball, away_s):
    ball.bridge()
    tables = [ball.table(number, cable=False) for number in (1, 2)]
    ball.settle()
    ball.stop_logger()
    for _ in range(away_s * 10):
        ball.hall.step(100)
    ball.start_logger()
    ball.until(lambda: all(link_of(table).carrier for table in tables), seconds=5)


def test_a_table_with_other_firmware_is_logged_and_told_to_be_prepared_even_when_silent(ball):
    ball.bridge()
    table = with_a_fixed_channel(ball.table(7, cable=False))
    ball.play(2)
    ball.settle()
    (advice,) = ball.health(table).advice
    assert (len(ball.throws()), ball.notices) == (2, "")
    assert "It runs Fritillus 1.0.0" in advice
    assert "Prepare it again" in advice
    channel.choose(ball.event, 6)
    ball.until(lambda: not ball.health(table).carrier)
    assert advice in ball.health(table).advice


def test_a_bridge_with_other_firmware_is_found_on_channel_1_whatever_was_chosen(ball):
    channel.choose(ball.event, 6)
    table = ball.table(cable=False)
    ball.until(lambda: on(ball, table) == 6)
    with_a_fixed_channel(ball.bridge())
    ball.play(2)
    ball.settle()
    assert len(ball.throws()) == 2
    assert ball.notices.startswith("The bridge on")
    assert "Prepare it again" in ball.notices


def test_a_bridge_counts_the_loud_networks_that_overlap_each_channel(ball):
    ball.air.networks = [(1, -50), (1, -60), (3, -70), (11, -90)]
    ball.bridge()
    ball.until(lambda: ball.logger.sessions.bridges)
    (seen,) = ball.logger.sessions.bridges.values()
    assert "3 on channel 1, 1 on channel 6, 0 on channel 11" in channel.survey(seen.hello)
    assert channel.quieter(seen.hello) == 11


def test_a_released_hello_has_no_survey():
    hello = read_hello(Hello(bytes(8), bytes(8), 0, "bridge", "xiao", "1").pack()[:-1])
    assert (hello.channel, channel.survey(hello), channel.quieter(hello)) == (0, "", None)


@pytest.mark.parametrize("number", [0, 3, 14, "six"])
def test_no_other_channel_can_be_chosen(ball, number):
    assert fritillus("channel", ball.path, number).status == 2
    assert fritillus("channel", ball.path) == (0, "1\n", "")
