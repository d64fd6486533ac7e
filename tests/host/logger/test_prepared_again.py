"""Preparing a unit overrules the number that the desk once gave it; a restart does not."""

from fritillus_host.event import orders
from fritillus_host.flashing import settings_file
from tests.support.probes import referee_at


def test_a_renumbered_unit_takes_the_number_that_it_is_prepared_with(ball):
    table = ball.table(2, prepared="0000000a")
    ball.settle()
    orders.renumber(ball.event, ball.journal(table), 5)
    ball.settle()
    files = table.unit.drive.files
    for mark, number in (("0000000a", 5), ("0000000b", 2)):
        table.unit.power_off()
        again = {"FRITILLUS_PREPARED": mark}
        files["settings.toml"] = settings_file.update(files["settings.toml"], again)
        table.unit.power_on()
        ball.settle()
        assert referee_at(table).setup.table == number
