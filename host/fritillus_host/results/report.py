"""The morning-after report, as one HTML page that needs nothing else."""

from collections.abc import Iterator
from datetime import datetime

from fritillus_host.event import Event, actions, guests, journals, plays
from fritillus_host.event.ingest import late_play, named_games
from fritillus_host.event.society import society
from fritillus_host.messages.wording import counted, tables
from fritillus_host.results import charts, cut, fairness, luck
from fritillus_host.results.awards import awards
from fritillus_host.results.contest import Contest, contest
from fritillus_host.results.pages import render
from fritillus_host.results.podium import podium, unsettled
from fritillus_host.results.standings import standings
from fritillus_host.results.survey import Survey

_SET_ASIDE = {
    "test": "played as a test before the ball opened",
    "rehearsal": "played in rehearsal",
    "branch": "played on a unit after a spare had taken over",
    "unscored": "that the rules could not score",
    "spare": "played on a spare unit",
    "late": "begun after the finish",
    "other event": "from another event",
}


def report_html(event: Event) -> str:
    with event.reading():
        survey, ranked, so_far = Survey(event), standings(event), contest(event)
        other_cuts = so_far and {
            one.stage: cut.difference(event, so_far, one) for one in so_far.programme.cuts
        }
        warnings, asides = list(warnings_of(event, so_far)), list(_asides(event))
    scores = so_far.scores if so_far else []
    fortunes = list(survey.fortunes.values())
    lucky = [fortune for fortune in fortunes if fortune.ranked]
    lucky.sort(key=lambda one: (one.deviations is None, -(one.deviations or 0), one.person.name))
    return render(
        "report.html",
        name=event.name,
        society=society(event),
        day=day_of(event),
        tables=survey.tables,
        guests=len({*survey.fortunes, *(one.person.id for one in scores)}),
        table_count=len({one.number for one in survey.tables} | {one.table for one in scores}),
        games=sum(table.games.total() for table in survey.tables),
        standings=ranked,
        contest=so_far,
        podium=podium(ranked, so_far),
        other_cuts=other_cuts,
        awards=list(awards(ranked, fortunes, so_far)),
        fortunes=lucky,
        findings=fairness.judge(list(survey.samples.values())),
        warnings=warnings,
        asides=asides,
        charts=charts,
        fairness=fairness,
        luck=luck,
    )


def day_of(event: Event) -> datetime:
    return datetime.fromtimestamp(plays.first_ended_at(event) or event.created_at)


def warnings_of(event: Event, so_far: Contest | None) -> Iterator[str]:
    """Whatever may make the results wrong or incomplete."""
    yield from named_games.notices(event)
    yield from (f"Not final. {one.words}" for one in unsettled(event, so_far))
    typed = {one.table for one in so_far.scores} if so_far else set()
    warnings = {
        "Records are still to come from {}. Run `fritillus log`, then report again.": {
            one.table_number for one in journals.journals(event) if one.table_seq > one.seq
        },
        "The log of {} has gaps, or disagrees with the rules. `fritillus verify` says where.": set(
            journals.faulty_tables(event)
        ),
        "Some play at {} may have come after the finish. It counts until the desk says.": {
            doubt.table_number for doubt in late_play.doubts(event)
        },
        "No play is recorded for {} of the seating plan.": (
            set(guests.tables(event)) - plays.tables_that_played(event) - typed
        ),
    }
    for warning, numbers in warnings.items():
        if numbers:
            yield warning.format(tables(sorted(numbers), 20))


def _asides(event: Event) -> Iterator[str]:
    if live := plays.count_unfinished(event):
        yield f"Counted as the purses stood: {counted(live, 'unfinished game')}."
    if voided := actions.count_voided_throws(event):
        yield f"Left out: {counted(voided, 'voided throw')}."
    if late := sum(late_play.late_actions(event).values()):
        yield f"Left out: {counted(late, 'throw or move', 'throws or moves')} after the finish."
    for reason, games in plays.count_set_aside(event).items():
        yield f"Left out: {counted(games, 'game')} {_SET_ASIDE.get(reason, reason)}."
