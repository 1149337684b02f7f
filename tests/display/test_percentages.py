"""Python and the templates round a percentage alike."""

from django.template.defaultfilters import floatformat

from games.display.percentages import percent, rounded


def test_a_half_goes_up():
    assert [percent(part, 8) for part in (1, 3, 5, 7)] == [13, 38, 63, 88]


def test_python_and_a_template_show_the_same_figure():
    for figure in (100 * part / 80 for part in range(81)):
        assert [str(rounded(figure, places)) for places in (0, 1)] == [floatformat(figure, places) for places in (0, 1)]
