"""The society's name and logo, announcements, certificates, and second backups."""

import io

import pytest
from PIL import Image

from fritillus_host.event import Event, house_games, society, table_settings
from fritillus_host.event.ingest.verify import verify
from fritillus_host.event.keeping.file_guard import SECOND_EVERY_S
from fritillus_host.rules.house import EXAMPLES
from tests.support.in_process import fritillus
from tests.support.pages import first_parts, words_of
from tests.support.probes import referee_at
from tests.support.running import snapshots_of
from tests.support.scripted import ScriptedTable, seat_guests

NAME = "<i>Société</i> & friends"


def picture(kind="PNG", mode="RGBA", size=(1200, 600)):
    Image.new(mode, size).save(file := io.BytesIO(), kind)
    return file.getvalue()


def upload(ball, data):
    return ball.post(ball.organiser, "/desk/do/set-logo", data).json()


def play_a_game(event):
    seat_guests(event, "Name,Table\nLivia,1\n<b>Marcus</b>,1\n")
    ScriptedTable(event, 1).start().play(1244, 1234)


def test_the_name_and_logo_are_on_the_scoreboard_and_every_paper(ball):
    play_a_game(ball.event)
    ball.do("name-society", name=NAME)
    upload(ball, picture())
    heading = first_parts(ball.guest, "/live")["heading"]
    assert (NAME in words_of(heading), 'src="/logo?' in heading) == (True, True)
    logo = Image.open(io.BytesIO(ball.guest.get("/logo").content))
    assert (logo.size, logo.getpixel((0, 0))[3]) == ((480, 240), 0)
    for paper in ("cards", "report", "certificates"):
        page = ball.organiser.get(f"/desk/papers/{paper}").text
        assert NAME in words_of(page)
        assert (page.count("data:image/webp"), '"#logo"' in page) == (1, True)
    ball.do("remove-logo")
    assert ball.guest.get("/logo").status_code == 404


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "CMYK"), ("GIF", "P"), ("PNG", "1")])
def test_a_logo_may_be_any_usual_picture(ball, kind, mode):
    assert "say" in upload(ball, picture(kind, mode))


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"", "Save it as PNG or JPEG"),
        (b"<svg onload='alert(1)'/>", "Save it as PNG or JPEG"),
        (picture("JPEG", "RGB")[:900], "Save it as PNG or JPEG"),
        (picture("PNG", "1", (9000, 9000)), "too large"),
    ],
    ids=["empty", "SVG", "cut short", "huge"],
)
def test_a_bad_logo_leaves_the_last(ball, data, told):
    upload(ball, picture())
    assert told in upload(ball, data)["problem"]
    assert ball.guest.get("/logo").status_code == 200


def test_an_announcement_reaches_the_scoreboard_as_typed_and_a_table_in_ascii(ball):
    table = ball.table(1)
    ball.do("announce", words="Café  <b>is</b> served 🎉")
    ball.settle()
    assert words_of(first_parts(ball.guest, "/live")["announcement"]) == "Café <b>is</b> served 🎉"
    assert referee_at(table).setup.stored["announcement"] == "Cafe <b>is</b> served"
    assert "Shorten it to 60" in ball.do("announce", words="x" * 61)
    ball.do("announce")
    ball.settle()
    assert referee_at(table).setup.stored["announcement"] == ""
    assert "Announced" not in ball.read("/desk")


def test_the_podium_and_each_award_get_a_certificate(tmp_path):
    with Event.open(path := tmp_path / "ball.db", create=True) as event:
        assert "Nobody has won anything" in fritillus("certificates", path)[2]
        play_a_game(event)
    assert fritillus("certificates", path)[0] == 0
    told = words_of((tmp_path / "ball-certificates.html").read_text("utf-8"))
    assert "<b>Marcus</b> has taken I First place I with +3 in counters" in told
    assert "Livia has taken II Second place" in told
    assert "Livia is hailed as Keeper of the dogs for the most throws with a dog: 1 throw" in told


def test_a_new_ball_copies_settings_but_no_guests_pause_or_key(tmp_path):
    with (
        Event.open(tmp_path / "old.db", create=True) as old,
        Event.open(tmp_path / "new.db", create=True) as new,
    ):
        play_a_game(old)
        old.society = NAME
        house_games.save(old, EXAMPLES[1])
        table_settings.choose_game(old, table_settings.ALL, "tali", {"rounds": 3})
        table_settings.choose_game(old, 2, "jactus", {})
        table_settings.pause(old, table_settings.ALL, True)
        society.copy_settings(old, new)
        assert (society.society(new).name, house_games.saved(new)) == (NAME, [EXAMPLES[1]])
        assert table_settings.asked_of(new, 1) == {"game": "tali", "options": {"rounds": 3}}
        assert (table_settings.asked_of(new, 2)["game"], table_settings.tables(new)) == (
            "jactus",
            [2],
        )
        assert new.key != old.key


def test_a_stick_gets_the_whole_evening_and_is_missed_when_pulled(ball, tmp_path):
    def next_backup():
        ball.play(2)
        ball.run(SECOND_EVERY_S + 5)

    (stick := tmp_path / "My stick").mkdir()
    ball.table(1)
    assert "A backup is in" in ball.do("back-up-to", folder=f'"{stick}"')
    pocket = stick.rename(tmp_path / "pocket")
    next_backup()
    assert f"No second backup could be made in {stick}: it is not there" in ball.notices
    assert not stick.exists()
    assert snapshots_of(ball.path)
    pocket.rename(stick)
    next_backup()
    assert "backup" not in ball.notices
    ball.play(3)
    ball.stop_logger()
    with Event.open(max(stick.glob("*/*.db"))) as copy:
        assert verify(copy).faults == []
        assert copy.scalar("SELECT count(*) FROM actions") == 7


@pytest.mark.parametrize("folder", ["nowhere", "/no/such/folder", "a\0b"])
def test_a_folder_that_is_not_there_is_refused(ball, folder):
    assert "This laptop has no folder" in ball.do("back-up-to", folder=folder)
