"""Lists whose words Fritillus may not know are read by their shape, or asked about."""

import pytest

from fritillus_host.guest_lists import Choices, understand
from tests.host.guest_lists.test_layouts import EVERYONE, listed
from tests.support.in_process import fritillus
from tests.support.plans import cells, plan_of, read, sketch, told, workbook


@pytest.mark.parametrize(
    "layout",
    [
        listed("num,nombre,mesa", "{count},{name},{table}"),
        listed("Nº,Nombre,Apellidos,Mesa", "{count},{first},{last},Mesa {table}"),
        listed("nro,nimi,pöytä", "{count},{name},{table}"),
        listed("Стол,Имя,Почта", "{table},{name},{count}@example.org"),
        listed("Imię,Nazwisko,Stół,Miejsce", "{first},{last},{table},{seat}"),
        listed("Gála 2026//Név,Asztal", "{name},{table}. asztal"),
        listed("Név,Étel,Asztal", "{name},Hal,Asztal {table}"),
        "Pöytä 1,Pöytä 2/$L,$T/$M,$C/$Z,$S",
        "Стол 1/$L/$M/$Z//Стол 2/$T/$C/$S",
        "Stůl 1,$L,$M,$Z/Stůl 2,$T,$C,$S",
        "Mesa 1: $L, $M, $Z/Mesa 2: $T, $C, $S",
    ],
)
def test_a_list_that_can_be_read_in_one_way_is(layout):
    assert sorted(read(sketch(layout))) == EVERYONE
    assert sorted(read(workbook(Plan=cells(layout)))) == EVERYONE


@pytest.mark.parametrize("row", ["Table 1: Mary Ann,Bob,Cy,Di", "Table 1,Mary Ann,Bob,Cy,Di"])
def test_first_names_after_a_double_one_are_guests(row):
    assert read(row) == [("Mary Ann", 1), ("Bob", 1), ("Cy", 1), ("Di", 1)]


def test_the_columns_that_were_taken_are_told():
    said = told(sketch(listed("nro,nimi,pöytä", "{count},{name},{table}")))
    assert 'Took "nimi" as the name, "pöytä" as the table' in said


@pytest.mark.parametrize(
    "guests",
    [
        ["Ann Lamb", "Bob Fish", "Cy Child", "Di Stone"],
        ["Ann Table", "Bob Guest", "Cy Table", "Di Place"],
        ["Ann Duck", "Bob Mains", "Cy Free", "Di Mesa"],
        ["अनिल शर्मा", "सीता देवी", "राम सिंह", "गीता राव"],
        ["李明", "王芳", "张伟", "刘洋"],
    ],
)
def test_a_guest_may_be_called_anything(guests):
    seated = list(zip(guests, (1, 1, 2, 2), strict=True))
    assert read("".join(f"{name},{table}\n" for name, table in seated)) == seated


@pytest.mark.parametrize(
    "layout",
    [
        listed("nimi,ostaja,pöytä", "{name},{last} {first},{table}"),
        listed("nimi,lippu", "{name},{god}"),
        listed("nimi,ikä", "{name},3{table}"),
        listed("nimi,pöytä,ruoka", "{name},{table},{god}"),
        listed("Name,Pöytä", "{name},{table}"),
        listed("", "{name},{god},{seat}"),
        "Mount Ida,Via Appia/$L,$T/$M,$C/$Z,$S",
        "Ann,Lamb,1/Bob,Lamb,1/Cy,Fish,2/Di,Fish,2",
        "Order name,Ticket for/$L,$T/$M,$C/$Z,$S",
        "Ref,Osti,Nimi/R1,$L,$T/R2,$M,$C",
        "nimi,liput/$L,1/$M,2/$Z,1/$T,1/$C,1/$S,2",
        "nro,nimi,ostaja/1,$L,$T/2,$M,$C/3,$Z,$S",
        "Table 1,$L,Vegan",
        "Table 1,$L,Vegan/Table 2,$M,Fish/Table 3,$Z,Beef",
    ],
)
def test_any_other_is_asked_about(layout, tmp_path):
    plan = understand(sketch(layout).encode(), Choices())
    assert (plan.is_unclear, plan.entries, plan.waiting) == (True, [], {})
    (file := tmp_path / "list.csv").write_text(sketch(layout), encoding="utf-8")
    status, _, said = fritillus("guests", "import", tmp_path / "ball.db", file)
    assert (status, "--names and --tables" in " ".join(said.split())) == (1, True)


@pytest.mark.parametrize(
    ("header", "row", "gone"),
    [
        (
            "Number,Ticket Created Date,Ticket,Ticket Full Name,Ticket First Name,Ticket Last Name,"
            "Ticket Email,Order Name,Void Status",
            "{count},2026-11-02,Ball,{name},{first},{last},{count}@example.org,Jo Buyer,",
            "7,2026-11-02,Ball,Nero Gone,Nero,Gone,n@example.org,Jo Buyer,voided",
        ),
        (
            "Order code,Customer name,Tier name,Holder name,Cancelled at",
            "AB{count},Jo Buyer,Early Bird,{name},",
            "AB7,Jo Buyer,Early Bird,Nero Gone,2026-11-04",
        ),
        (
            "Commande,Prénom,Nom,Tarif,Statut",
            "{count},{first},{last},{god},Payé",
            "7,Nero,Gone,Saturn,Annulé",
        ),
    ],
)
def test_a_ticket_shops_export_gives_those_who_hold_a_ticket(header, row, gone):
    plan = plan_of(sketch(f"{listed(header, row)}/{gone}"), Choices(share=2))
    assert sorted(entry[:2] for entry in plan.entries) == EVERYONE
    assert [one.name for one in plan.left_out] == ["Nero Gone"]


def test_names_with_a_comma_after_each_are_only_names():
    assert len(understand(sketch("$L,/$M,/$Z,").encode(), Choices()).waiting) == 3


@pytest.mark.parametrize("layout", ["$L/$M/Child 1/Child 2/$Z/$T", listed("", "{name},{god}")])
def test_what_only_looks_like_tables_does_not_stop_the_sharing_out(layout):
    assert [table for _, table in read(sketch(layout), Choices(share=1))] == [1] * 6


def test_sharing_out_takes_no_unknown_column_for_tables_and_says_so():
    plan = plan_of(sketch(listed("nimi,lippu", "{name},{god}")), Choices(share=1))
    assert [entry.table for entry in plan.entries] == [1] * 6
    assert 'Nothing was read from "lippu"' in plan.notes[1]


def test_the_organiser_may_say_that_no_column_has_the_tables():
    choices = Choices(tables="none", share=1)
    assert {table for _, table in read(sketch(listed("", "{name},{god}")), choices)} == {1}
