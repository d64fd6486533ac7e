"""What the projector is told, and how it is told."""

import json

from fritillus_host import seating
from fritillus_host.hall import feed, scoreboard_feed
from fritillus_host.hall.feed import Feed
from fritillus_host.hall.scoreboard import Scoreboard
from tests.support.pages import first_parts, words_of


def shown(ball, scoreboard=None):
    if scoreboard is None:
        with ball.evening.open() as event:
            return shown(ball, Scoreboard(event))
    parts = scoreboard.parts(ball.service.health, [])
    return {name: words_of(part) for name, part in parts.items()}


def tile(parts, number):
    (found,) = [part for name, part in parts.items() if name.startswith(f"table-{number}-")]
    return found


def test_each_table_shows_its_pot_and_last_throw_and_a_silent_one_is_marked(ball):
    first, second = ball.table(1), ball.table(2, game="tabula")
    ball.play(3)
    last = [throw for throw in ball.throws() if throw["table_number"] == 1][-1]
    expected = f"I Augustus {last['pot']} pot {last['faces']} {last['name']} {last['story']}"
    assert tile(shown(ball), 1) == expected
    with ball.evening.open() as event:
        parts = Scoreboard(event).parts(ball.service.health, [])
    assert 'aria-label="Tabula board"' in parts[f"table-2-{ball.journal(second)}"]
    first.unit.power_off()
    ball.run(7)
    assert tile(shown(ball), 1) == expected.replace("Augustus", "Silent")


def test_each_venus_has_its_glory_under_the_guest_s_present_name(ball):
    ball.table(1, counters=99)
    ball.upload_plan(b"Name,Table\nLivia Drusilla,1\nMarcus Agrippa,1")
    ball.settle()
    glories = {}
    with ball.evening.open() as event:
        scoreboard = Scoreboard(event)
        while len(venuses := [one for one in ball.throws() if one["name"] == "Venus"]) < 2:
            ball.play(4)
            parts = shown(ball, scoreboard)
            glories |= {name: part for name, part in parts.items() if name.startswith("venus")}
        seating.rename(ball.event, seating.guests(ball.event)[0].id, "Julia Augusta")
        assert "Julia Augusta" in shown(ball, scoreboard)["standings"]
    assert list(glories) == [f"venus-{one['id']}" for one in venuses]
    for one, glory in zip(venuses, glories.values(), strict=True):
        name = ("Livia Drusilla", "Marcus Agrippa")[one["seat"]]
        assert glory.startswith(f"Venus {one['faces']} {name} Table I")
    ball.run(40)
    assert not [name for name in shown(ball) if name.startswith("venus")]


def test_the_podium_names_a_table_until_its_last_throws_are_in(ball):
    ball.table(1)
    far = ball.table(2)
    ball.play(4)
    far.unit.cable.unplug()
    ball.do("finish", minutes=1)
    ball.run(15)
    assert "Last throws 0:45" in shown(ball)["heading"]
    assert "podium" not in shown(ball)
    ball.run(50)
    assert shown(ball)["podium"].endswith("still to hear from table II")
    assert "Still to hear from table 2" in ball.read("/desk")
    far.unit.cable.plug()
    ball.settle()
    parts = shown(ball)
    assert "still to hear" not in parts["podium"]
    assert ball.evening.standings().by_counters[0].name in parts["podium"]
    ball.do("play-on")
    assert "podium" not in shown(ball)


def test_watchers_share_one_encoding_of_only_what_changed():
    news = Feed(9)
    news.publish({"a": 1, "b": 2, "c": 3})
    version, _ = news.since(0)
    news.publish({"a": 1, "b": 5})
    news.publish({"a": 1, "b": 5})
    assert news.since(version)[1] == b'event: change\ndata: {"c":null,"b":5}\n\n'
    assert news.since(version)[1] is news.since(version)[1]


def test_a_watcher_far_behind_is_sent_the_present_and_not_the_backlog():
    news = Feed(9)
    for count in range(feed.RECENT_CHANGES + 2):
        news.publish({"count": count})
    version, sent = news.since(1)
    kind, data = sent.decode().split("\n")[:2]
    assert (kind, json.loads(data[6:])) == ("event: whole", {"count": feed.RECENT_CHANGES + 1})
    assert news.since(version - 2)[1].count(b"event: change") == 2


def test_watchers_past_the_limit_are_turned_away_and_the_desk_still_answers(ball, monkeypatch):
    monkeypatch.setattr(scoreboard_feed, "MOST_WATCHERS", 1)
    ball.start_logger()
    with ball.guest.stream("GET", "/live"):
        assert ball.guest.get("/live").status_code == 503
        assert "Looking for tables" in ball.read("/desk")


def test_a_scoreboard_that_fails_says_so_and_recovers_while_throws_are_logged(
    ball, monkeypatch, capsys
):
    real, faults = Scoreboard.parts, [RuntimeError("a bug")]

    def parts(*arguments):
        if faults:
            raise faults.pop()
        return real(*arguments)

    monkeypatch.setattr(Scoreboard, "parts", parts)
    monkeypatch.setattr(scoreboard_feed, "_RETRY_S", 0)
    assert "ball" in first_parts(ball.guest, "/live")["heading"]
    assert "a bug" in capsys.readouterr().err
    ball.table(1)
    ball.play(2)
    assert len(ball.throws()) == 2
