"""Fills in a table's slip from its play, and keeps any other play of that stage beside it."""

import json
from dataclasses import replace
from sqlite3 import Row

from fritillus import sources
from fritillus.games._heat import had_enough
from fritillus_host.event import heats, journals, slips
from fritillus_host.event.file import Event
from fritillus_host.event.heats import Laps
from fritillus_host.event.slips import Key, Line, Slip, Version


def follow_all(event: Event, table: int | None = None) -> None:
    """Call after anything that changes which games count: at one table, or at any."""
    query = "SELECT id FROM games WHERE heat NOTNULL AND table_number = coalesce(?, table_number)"
    keys = (heats.key_of(event, game) for game in sorted(event.column(query, table)))
    for key in dict.fromkeys(filter(None, keys)):
        follow(event, key)


def follow(event: Event, key: Key, corrected: bool = False) -> None:
    """If `corrected`, the game has changed by the organiser's own void or move of counters."""
    slip, sent = slips.find(event, key), _sent(event, key)
    now = slip.now
    counted = {uid: one for uid, one in sent.items() if one.note != slips.REPLACED}
    if slip.follows_table and now.play not in counted:
        slips.add(event, key, now := Version(reason="Its play was set aside, or voided"))
    if now.state == slips.AWAITED:
        scratched = {one.play for one in slip.rows if one.state == slips.SCRATCHED}
        if first := next((one for one in counted.values() if one.play not in scratched), None):
            slips.add(event, key, now := first)
    elif slip.follows_table and now.play:
        fresh = counted[now.play]
        if now.state == fresh.state == slips.PLAYING:
            slips.rewrite(event, now.id, now := replace(fresh, by_desk=now.by_desk))
        elif now.state == slips.PLAYING or (corrected and _differ(fresh, now)):
            slips.add(event, key, now := fresh)
    _keep_others(event, slip, now, sent)


def _keep_others(event: Event, slip: Slip, now: Version, sent: dict[str, Version]) -> None:
    unanswered = {one.play: one for one in slip.others}
    seen = {one.play: one for one in (*slip.rows, now)}
    for uid, other in unanswered.items():
        if uid not in sent or (uid == now.play and not _differ(sent[uid], now)):
            slips.remove(event, other.id)
    for uid, play in sent.items():
        over = play.state != slips.PLAYING
        if uid in unanswered:
            slips.rewrite(event, unanswered[uid].id, replace(play, state=slips.OTHER))
            continue
        was = seen.get(uid)
        set_aside = was and play.note == slips.REPLACED and was.note != slips.REPLACED
        fresh = not was or set_aside or (over and _differ(play, was))
        if fresh and not (over and play.results == now.results):
            slips.add(event, slip.key, replace(play, state=slips.OTHER))


def _differ(one: Version, other: Version) -> bool:
    """Of two states of one play."""
    purses = [[line.result for line in version.lines] for version in (one, other)]
    return one.actions != other.actions or purses[0] != purses[1]


def _sent(event: Event, key: Key) -> dict[str, Version]:
    """The plays that count, by uid; and any that a replaced unit played on to its end."""
    query = """SELECT * FROM heats JOIN seats USING (uid)
               WHERE at_table = :table AND actions
                   AND json_extract(heat, '$[0]') = :programme
                   AND json_extract(heat, '$[1]') = :stage
                   AND (set_aside = '' OR set_aside = 'branch' AND turn ISNULL AND NOT stopped
                        AND EXISTS (SELECT 1 FROM actions WHERE game = heats.id))
               ORDER BY id"""
    rows = event.db.execute(query, key._asdict()).fetchall()
    return {row["uid"]: _version(event, key, row) for row in rows}


def _version(event: Event, key: Key, play: Row) -> Version:
    laps, over = Laps(*json.loads(play["heat"])), play["turn"] is None
    firsts = _first_throws(event, play) if over else {}
    seats = zip(json.loads(play["guests"]), laps.turns, json.loads(play["purses"]), strict=False)
    lines = [
        Line(guest, turns, purse - play["starting_purse"], firsts.get(seat, 0))
        for seat, (guest, turns, purse) in enumerate(seats)
    ]
    chip = journals.phone_chip(event.id, key.table).hex()
    on_a_phone = (journals.name_of(event, play["journal"]) or "").startswith(chip)
    doubt = _doubt(key, play, lines, laps.played) if over else ""
    return Version(
        state=slips.DOUBT if doubt else slips.IN if over else slips.PLAYING,
        note=doubt or (slips.DICE if over and _changed_dice(event, play["id"]) else ""),
        source=slips.PHONE if on_a_phone else slips.UNIT,
        play=play["uid"],
        actions=play["actions"],
        laps=laps.played,
        lines=lines,
        pot=play["pot"],
    )


def _first_throws(event: Event, play: Row) -> dict[int, int]:
    """By seat. A branch's early throws stay with the game that it left."""
    query = """SELECT seat, min(number) FROM actions JOIN games ON games.id = actions.game
               WHERE uid IN (?, ?) AND NOT voided GROUP BY seat"""
    return dict(event.db.execute(query, (play["uid"], play["uid"].partition("/")[0])).fetchall())


def _doubt(key: Key, play: Row, lines: list[Line], laps: int) -> str:
    if play["set_aside"]:
        return slips.REPLACED
    if play["stopped"] or play["short"]:
        return slips.STOPPED if play["stopped"] else slips.SHORT
    results = [line.result for line in lines if had_enough(line.turns or 0, laps)]
    tied = not key.is_heat and results and results.count(max(results)) > 1
    return slips.TIE if tied else ""


def _changed_dice(event: Event, game: int) -> bool:
    used = event.column("SELECT DISTINCT source FROM actions WHERE game = ? AND NOT voided", game)
    return len({sources.named(source).real for source in used}) > 1
