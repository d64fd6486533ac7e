import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fritillus_host.rules.labels import labels


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Livia Drusilla", "Prof. Zoë Brontë", "Cicero, Marcus"], ["Livia", "Zoe", "Marcus"]),
        (["Σοφία Λ", "🎲 Gaius", "🎲"], ["Sofia", "Gaius", "Guest"]),
        (["Marcus Cato", "Marcus Brutus", "Julia Domna"], ["Marcus C", "Marcus B", "Julia"]),
        (["Ann Smith", "Ann Shaw"], ["Ann Smith", "Ann Shaw"]),
        (["Mr Smith", "Mrs Smith"], ["Mr Smith", "Mrs Smith"]),
        (["J. Caesar", "Martin King, Jr."], ["J. Caesar", "Martin"]),
        (["Gaius", "Gaius"], ["Gaius 1", "Gaius 2"]),
    ],
)
def test_a_label_is_the_first_name_where_that_is_enough(names, shown):
    assert list(labels(dict(enumerate(names, 1))).values()) == shown


@settings(max_examples=60)
@given(st.lists(st.text() | st.text("aA 12,", max_size=16), min_size=1, max_size=12))
def test_any_names_get_distinct_labels_that_a_unit_can_show(names):
    shown = list(labels(dict(enumerate(names, 1))).values())
    assert len({label.lower() for label in shown}) == len(names)
    for label in shown:
        assert label.isascii()
        assert label.isprintable()
        assert 1 <= len(label.strip()) <= 12
