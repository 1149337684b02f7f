import pytest
from django.core.exceptions import ValidationError

from accounts.names import clean_name


@pytest.mark.parametrize(
    "name",
    ["Alia", "عالیہ خان", "क्षमा", "Mod\u00e9ste", "Abbot", "Ahmad 2", "👩\u200d🍳", "Master Ji", "आपा", "Koel Mallick"],
)
def test_a_name_may_be_in_any_script(name):
    assert clean_name(f"  {name}\n") == name


def test_direction_and_control_characters_are_dropped():
    assert clean_name("A\u202el\0i\u2069a") == "Alia"


@pytest.mark.parametrize(
    "name",
    [
        "",
        "\u200b\u3164",
        "...",
        "x" * 25,
        "Computer",
        "C0mputer 2",
        "сomputer",
        "Ｍoderator",
        "m o d",
        "admin_1",
        "Bot",
        "Smart",
        "Koel (Master)",
        "Bulbul",
        "TheAdmin",
        "Site_Admin2",
        "You",
        "کمپیوٹر",
        "🤖",
    ],
)
def test_a_name_cannot_be_empty_or_long_or_pass_for_a_computer_or_a_moderator(name):
    with pytest.raises(ValidationError):
        clean_name(name)
