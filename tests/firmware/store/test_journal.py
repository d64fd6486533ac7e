import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fritillus.store import journal, slots
from tests.support.flash import BLOCK, Flash, PowerCut, open_journal

COPY_A = BLOCK + 512


def copy_b(flash):
    return (flash.size + BLOCK) // 2 + 512


def records_in(book):
    gatherer = slots.Gatherer(book.oldest)
    found = [gatherer.add(book.slot(position)) for position in range(book.oldest, book.head)]
    return [data for data in found if data is not None]


def fill(book, count, longest=20, seed=0):
    rng = random.Random(seed)
    written = []
    for _ in range(count):
        written.append(rng.randbytes(rng.randint(1, longest)))
        book.release(book.head)
        book.append(written[-1])
    return written


def test_a_zero_filled_file_is_an_empty_journal_that_draws_its_id_once():
    flash = Flash()
    book = open_journal(flash)
    assert (book.id, book.head, book.oldest, book.room) == (0x07070707, 0, 0, 272)
    assert journal.Journal(flash, lambda count: b"\x09" * count).id == 0x07070707


def test_the_header_is_a_slot_that_holds_magic_version_and_id():
    flash = Flash()
    open_journal(flash)
    header = slots.cut(b"FRITILLUS\x01\x07\x07\x07\x07", 0)[0] + bytes(448)
    assert flash.read(COPY_A - 512, 512) == flash.read(copy_b(flash) - 512, 512) == header


def test_the_id_is_never_zero_which_would_mean_no_journal():
    assert journal.Journal(Flash(), bytes).id == 1


def test_the_real_file_fits_a_pico_and_holds_well_over_ten_thousand_slots():
    assert journal.FILE_BYTES == 2_372_608
    assert open_journal(Flash(content=bytes(journal.FILE_BYTES))).capacity == 18_432


def test_a_record_goes_to_copy_a_and_then_to_copy_b():
    flash = Flash()
    book = open_journal(flash)
    flash.writes.clear()
    book.append(b"x" * 55 * 9)
    b = copy_b(flash)
    assert flash.writes == [COPY_A, COPY_A + 512, b, b + 512]


@pytest.mark.parametrize("count", [1, 7, 8, 9, 135, 136, 264, 271, 272, 273, 280, 543, 544, 545])
def test_reopening_finds_the_head_and_writes_nothing(count):
    flash = Flash()
    written = fill(open_journal(flash), count)
    flash.writes.clear()
    book = open_journal(flash)
    assert (book.head, book.oldest) == (count, max(0, count - 272))
    assert records_in(book) == written[-272:]
    assert flash.writes == []


def test_the_head_is_found_by_bisection_not_by_reading_everything():
    flash = Flash(slots=4096)
    fill(open_journal(flash), 1500)
    flash.reads = 0
    assert open_journal(flash).head == 1500
    assert flash.reads < 130


def test_only_released_slots_are_written_over():
    book = open_journal(Flash())
    for _ in range(272):
        book.append(b"throw")
    with pytest.raises(ValueError, match="no room"):
        book.append(b"throw")
    book.release(1)
    book.release(0)
    assert book.room == 1
    book.append(b"throw")
    book.release(10_000)
    assert (book.released, book.room) == (273, 272)


@pytest.mark.slow
@pytest.mark.parametrize("damage", ["erased", "noise", "patchy", "none"])
@pytest.mark.parametrize("before", [0, 5, 60, 268, 330])
@pytest.mark.parametrize(("length", "offset"), [(20, 0), (700, 1536), (3520, 3584)])
def test_a_cut_at_any_step_and_again_while_mending_loses_nothing(damage, before, length, offset):
    start = Flash(offset=offset)
    confirmed = fill(open_journal(start), before)
    fresh = b"n" * length
    for first in range(1, 20):
        flash = start.copy()
        book = open_journal(flash)
        book.release(book.head)
        flash.cut_in, flash.damage = first, damage
        try:
            book.append(fresh)
            break
        except PowerCut:
            pass
        for second in (1, 3, 9):
            again = flash.copy()
            again.cut_in, again.damage = second, damage
            with suppress(PowerCut):
                open_journal(again)
            again.cut_in = None
            book = open_journal(again)
            assert book.id == 0x07070707
            old = [data for data in records_in(book) if data != fresh]
            # Only the released records in the new one's way may have gone.
            assert old == confirmed[len(confirmed) - len(old) :]
            assert len(old) >= min(before, 272 - -(-length // 55))
            half = again.size // 2
            assert (
                again.content[BLOCK : half - BLOCK // 2]
                == again.content[half + BLOCK // 2 : -BLOCK]
            )
            book.release(book.head)
            book.append(b"next")
            assert records_in(open_journal(again))[-1] == b"next"
    else:
        pytest.fail("the record was never written")


@pytest.mark.parametrize("damage", ["erased", "noise", "patchy", "none"])
@pytest.mark.parametrize("step", range(1, 25))
def test_awaited_records_are_safe_though_nobody_calls_for_their_second_copy(damage, step):
    flash = Flash()
    book, confirmed = open_journal(flash), []
    flash.cut_in, flash.damage = step, damage
    with suppress(PowerCut):
        for number in range(20):
            book.append(data := bytes([number]) * 100, awaited=True)
            confirmed.append(data)
    flash.cut_in = None
    assert len(confirmed) < 20
    assert records_in(open_journal(flash))[: len(confirmed)] == confirmed


@pytest.mark.parametrize("sector", range(32))
def test_the_head_is_found_beyond_a_hole_that_holds_the_last_laps_slots(sector):
    flash = Flash()
    book = open_journal(flash)
    fill(book, book.capacity + 8 * sector)
    whole = flash.copy()
    torn = open_journal(whole)
    torn.release(torn.head)
    torn.append(b"y" * 1100)
    third = slice(COPY_A + (sector + 2) * 512, COPY_A + (sector + 3) * 512)
    flash.content[third] = whole.content[third]
    book = open_journal(flash)
    written = fill(book, 80)
    assert records_in(open_journal(flash))[-80:] == written


@pytest.mark.parametrize("step", [1, 9, 10, 18])
def test_a_long_ring_is_mended_wherever_its_head_is(step):
    flash = Flash(slots=1024, offset=3584)
    book = open_journal(flash)
    written = fill(book, 401)
    flash.cut_in = step
    with pytest.raises(PowerCut):
        book.append(b"n" * 3520)
    assert records_in(open_journal(flash))[:401] == written
    assert flash.read(COPY_A, 1024 * 64) == flash.read(copy_b(flash), 1024 * 64)
    assert b"\xff" * 64 not in flash.read(COPY_A, 1024 * 64)


def test_a_cut_while_the_header_is_first_written_leaves_a_usable_journal():
    for step in (1, 2):
        flash = Flash()
        flash.cut_in = step
        with pytest.raises(PowerCut):
            open_journal(flash)
        book = open_journal(flash)
        assert (book.id, book.head) == (0x07070707, 0)


@pytest.mark.parametrize("sector", [0, 1, 8, 16, 17, 20])
def test_a_block_lost_from_both_copies_costs_only_its_own_records(sector):
    flash = Flash()
    written = fill(open_journal(flash), 250)
    for copy in (COPY_A, copy_b(flash)):
        flash.content[copy + sector * 512 : copy + sector * 512 + BLOCK] = b"\xff" * BLOCK
    book = open_journal(flash)
    assert book.head == 250
    assert records_in(book) == written[: sector * 8] + written[sector * 8 + 64 :]


def test_the_head_is_found_though_the_first_slots_are_lost_from_both_copies():
    flash = Flash()
    written = fill(open_journal(flash), 9)
    for copy in (COPY_A, copy_b(flash)):
        flash.content[copy : copy + 3 * 64] = b"\xff" * 3 * 64
    book = open_journal(flash)
    assert (book.head, records_in(book)) == (9, written[3:])


def test_the_search_for_the_head_stops_at_the_end_of_the_ring():
    flash = Flash()
    fill(open_journal(flash), 264)
    for copy in (COPY_A, copy_b(flash)):
        last_sector = copy + 33 * 512
        flash.content[last_sector : last_sector + 512 + BLOCK] = b"\xff" * (512 + BLOCK)
    assert open_journal(flash).head == 264


def test_rot_in_one_copy_far_from_the_head_is_read_around():
    flash = Flash(slots=1024)
    written = fill(open_journal(flash), 700)
    flash.content[COPY_A + 70] ^= 1
    flash.content[copy_b(flash) + 140] ^= 1
    assert records_in(open_journal(flash)) == written


def test_a_journal_from_a_newer_release_is_left_alone(monkeypatch):
    flash = Flash()
    with monkeypatch.context() as patch:
        patch.setattr(journal, "VERSION", 2)
        fill(open_journal(flash), 3)
    flash.writes.clear()
    with pytest.raises(journal.Unusable, match="newer"):
        open_journal(flash)
    assert flash.writes == []


def test_a_file_too_small_to_be_safe_is_refused():
    with pytest.raises(journal.Unusable, match="too small"):
        open_journal(Flash(content=bytes(journal.file_bytes(272) - 1)))


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 46_000), st.binary(max_size=200)), max_size=12))
def test_no_damage_makes_the_journal_give_a_record_that_was_not_written(scribbles):
    flash = Flash()
    written = fill(open_journal(flash), 100, longest=120)
    for at, junk in scribbles:
        flash.content[at : at + len(junk)] = junk
    book = open_journal(flash)
    assert set(records_in(book)) <= set(written)
    book.release(book.head)
    book.append(b"next")
    assert records_in(book)[-1] == b"next"
