import pytest

from fritillus import catalogue
from fritillus_host.odds.outlook import outlook, usual_minutes
from fritillus_host.rules.stories import OWN, grouped, story_of


@pytest.mark.slow
@pytest.mark.parametrize("name", catalogue.names())
def test_each_game_has_a_short_story_and_the_picker_has_its_length_right(name):
    assert 2 <= story_of(name).count(". ") + 1 <= 3
    assert (name in grouped()[OWN]) == (name == "house")
    assert f"about {usual_minutes(name)} minutes" in outlook(name, {}).length
