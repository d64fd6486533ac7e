from fritillus.store import record
from fritillus_host import seating
from fritillus_host.event import orders
from tests.support.probes import recorder_of, referee_at


def settled_table(ball, *names, **settings):
    for name in names:
        seating.add_guest(ball.event, name, 1)
    place = ball.table(**settings)
    ball.settle(place)
    return place


def test_a_guest_whose_last_opponent_left_before_the_first_throw_has_no_game(ball):
    recorder = settled_table(ball, seats=2).unit.app.recorder
    recorder.leave(1)
    assert recorder.referee.game is None
    recorder.join()
    assert len(recorder.referee.players) == 2
    ball.settle()
    assert not ball.faults


def test_leaving_a_chair_that_the_desk_has_just_taken_away_unseats_nobody(ball):
    recorder = settled_table(ball, seats=2).unit.app.recorder
    guests = list(recorder.referee.setup.guests)
    recorder.leave(2)
    assert recorder.referee.setup.guests == guests


def test_being_away_follows_the_guest_and_not_the_chair(ball):
    recorder = settled_table(ball, "Livia", "Marcus", "Julia").unit.app.recorder
    recorder.set_away(1, True)
    marcus = seating.guests(ball.event)[1].id
    seating.move(ball.event, marcus, 1, 5)
    seating.add_guest(ball.event, "Gaius", 1, 2)
    ball.settle()
    assert recorder.referee.setup.away == [4]
    seating.unseat(ball.event, marcus)
    ball.settle()
    assert recorder.referee.setup.away == []


def test_units_copied_from_one_drive_keep_their_games_apart(ball):
    model = settled_table(ball)
    copies = [ball.table(number) for number in (2, 3)]
    for place in copies:
        place.unit.power_off()
        place.unit.flash.poke(0, model.unit.flash.peek())
        place.unit.power_on()
    ball.settle()
    ball.play(2, *copies)
    ball.settle()
    assert sorted(row["table_number"] for row in ball.throws()) == [2, 2, 3, 3]
    assert not ball.faults


def test_a_unit_flashed_as_another_table_leaves_its_guests_behind(ball):
    place = settled_table(ball, "Livia", "Marcus")
    ball.play(1)
    place.unit.power_off()
    place.unit.drive.change_settings({"FRITILLUS_TABLE": 2})
    place.unit.power_on()
    ball.play(1)
    ball.settle()
    assert [row["table_number"] for row in ball.throws()] == [1, 2]
    assert ball.throws()[1]["story"].startswith("Seat")
    assert not ball.faults


def test_space_freed_by_a_morning_upload_is_still_free_at_the_next_ball(ball):
    place = ball.table(cable=False, slots=720)
    ball.run(1)
    while recorder_of(place).percent_full < 90:
        recorder_of(place).change({"sound": True})
        ball.run(1.5)
    ball.plug(place)
    ball.settle()
    place.unit.cable.unplug()
    place.unit.power_off()
    place.unit.power_on()
    ball.run(1)
    assert recorder_of(place).percent_full < 10


def test_an_emoji_that_a_board_reads_as_two_halves_leaves_the_record_readable(ball):
    place = settled_table(ball)
    ball.play(1)
    orders.adjust(ball.event, ball.journal(place), 0, 1, 1, "é \udfb2\ud83c")
    ball.settle()
    stored = [record.decode(row[0]) for row in ball.event.db.execute("SELECT data FROM records")]
    assert [one.body["reason"] for one in stored if one.kind == record.ADJUST] == ["é ??"]
    assert not ball.faults


def test_a_checkpoint_that_is_too_long_is_put_off_and_play_goes_on(ball):
    table = ball.table(counters=99)
    ball.settle()
    for name in "abc":
        recorder_of(table).change({name: "x" * 1300})
    ball.play(50)
    digest = referee_at(table).digest()
    table.unit.power_off()
    table.unit.power_on()
    ball.settle()
    assert (referee_at(table).digest(), len(ball.throws()), ball.faults) == (digest, 50, [])
