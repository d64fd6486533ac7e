"""Whatever disagrees with the rules is named, by the logger at once and by `verify` later."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fritillus import catalogue
from fritillus.store import record as kinds
from fritillus.store.record import Record
from fritillus_host.event.ingest.ledger import Ledger
from tests.support.probes import game_at, recorder_of


@pytest.mark.parametrize(
    ("tampering", "words"),
    [
        ("DELETE FROM records WHERE slot = (SELECT max(slot) - 3 FROM records)", "is missing"),
        ("DELETE FROM records WHERE slot = (SELECT max(slot) FROM records)", "is missing"),
        ("DELETE FROM records WHERE slot > (SELECT max(slot) - 2 FROM records)", "are missing"),
        ("DELETE FROM actions WHERE id = 3", "missing from the list"),
        ("UPDATE actions SET faces = '9 9 9 9' WHERE id = 3", "differs from the replay"),
        ("UPDATE actions SET voided = 1 WHERE id = 3", "voided"),
        ("UPDATE games SET pot = pot + 1", "result of the game"),
    ],
)
def test_a_changed_file_does_not_verify(ball, tampering, words):
    ball.table()
    ball.play(8)
    assert ball.faults == []
    ball.event.db.execute(tampering)
    assert words in " ".join(ball.faults)
    assert ball.faults[0].startswith("Table 1 ")


def test_a_table_that_strays_from_the_rules_is_flagged_once_and_the_log_finds_its_feet(ball):
    table = ball.table(counters=99)
    ball.play(3)
    game_at(table).purses[0] += 5
    ball.play(60)
    (fault,) = ball.faults
    assert "another state than the rules" in fault
    assert ball.health(table).disagreements == 1
    assert len(ball.throws()) == 63
    assert ball.station(table).ledger.referee.game.purses == game_at(table).purses


def test_a_record_of_an_unknown_kind_is_kept_and_changes_nothing(ball):
    table = ball.table()
    ball.play(2)
    recorder_of(table).write(99, {"from": "a later release"})
    ball.play(2)
    table.unit.power_on()
    ball.play(2)
    kept = [data for (data,) in ball.event.db.execute("SELECT data FROM records")]
    assert sum(b"a later release" in data for data in kept) == 1
    assert ([row["number"] for row in ball.throws()], ball.faults) == ([1, 2, 3, 4, 5, 6], [])


WORDS = st.sampled_from(
    [
        "start",
        "players",
        "state",
        "setup",
        "game",
        "changes",
        "guests",
        "table",
        "event",
        "seat",
        "standing",
        "keep",
        "position",
        "player",
        "giver",
        "taker",
        "counters",
        "order",
        "id",
        "revision",
        "options",
        "augustus",
        "moved",
        "ordered",
        "from",
        "seq",
        "heard",
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | WORDS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=8,
)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(1, 16), st.dictionaries(WORDS, VALUES, max_size=4))
def test_a_senseless_record_is_stored_and_never_stops_the_log(ball, kind, body):
    if not ball.hall.tables:
        ball.table()
        ball.play(2)
    name = ball.name_of(ball.hall.tables[0])
    ball.event.db.execute("BEGIN")
    try:
        ledger = Ledger(ball.event, name)
        head = kinds.encode(Record(ledger.referee.seq + 1, 0, 1, 1, {}))[:11]
        ledger.add(
            ledger.stored + 1, head[:4] + bytes([kind]) + head[5:] + json.dumps(body).encode()
        )
        ledger.save()
        assert Ledger(ball.event, name).referee.seq == ledger.referee.seq
    finally:
        ball.event.db.execute("ROLLBACK")


def test_a_later_fix_to_a_rule_does_not_rewrite_an_old_evening(ball, monkeypatch):
    ball.table()
    ball.play(5)
    rules = catalogue.load("augustus")

    def begin_with_an_ante(game, begin=rules._begin):
        begin(game)
        game.pot += game.revision >= 2

    monkeypatch.setattr(rules, "revision", 2)
    monkeypatch.setattr(rules, "_begin", begin_with_an_ante)
    assert rules(["Livia", "Marcus"]).pot == 1
    assert ball.faults == []


def test_rules_newer_than_the_laptops_are_named_and_the_throws_kept(ball, monkeypatch):
    monkeypatch.setattr(catalogue.load("augustus"), "revision", 0)
    ball.table()
    ball.play(5)
    assert "from a newer Fritillus" in ball.faults[0]
    assert len(ball.throws("unscored")) == 5
