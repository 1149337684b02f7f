from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from games.ranked.pairing import Entry, tables
from games.ranked.policy import COMPUTER_CEILING, Contestant, judge, queue_ban

CONTESTANTS = st.builds(
    Contestant, st.floats(600, 2600), st.floats(20, 200), st.booleans(), st.booleans(), st.booleans()
)


@given(st.lists(CONTESTANTS, min_size=4, max_size=4), st.integers(0, 1))
def test_a_win_never_lowers_the_shown_number_and_a_loss_never_raises_it(seats, winner):
    for seat, (before, after) in enumerate(zip(seats, judge(seats, winner), strict=True)):
        assert after.won == (seat % 2 == winner and not before.left)
        assert round(after.mu) >= round(before.mu) if after.won else round(after.mu) <= round(before.mu)
        if any(each.computer for each in seats):
            assert after.mu <= max(before.mu, COMPUTER_CEILING)


def test_an_upset_moves_ratings_more_than_an_expected_win():
    seats = [Contestant(mu, 100) for mu in (1700, 1400, 1700, 1400)]
    assert judge(seats, 1)[1].mu - 1400 > 3 * (judge(seats, 0)[0].mu - 1700) > 0


def test_queue_bans_begin_at_the_second_leaving_and_grow_to_a_limit():
    assert [queue_ban(leaves) for leaves in (1, 2, 3)] == [None, timedelta(minutes=10), timedelta(minutes=30)]
    assert queue_ban(500) == timedelta(days=2)


def alone(*ratings, waited=0, **more):
    return [Entry({user: rating}, waited, **more) for user, rating in enumerate(ratings, 1)]


def teams(seating):
    return {frozenset(seating[::2]), frozenset(seating[1::2])}


def test_the_closest_ratings_sit_together_in_balanced_teams():
    (seating,) = tables(alone(1500, 1900, 1560, 1420, 1480, waited=60), set(), 1400)
    assert teams(seating) == {frozenset({3, 4}), frozenset({1, 5})}


def test_the_window_widens_within_seconds():
    assert list(tables(alone(1500, 1500, 1500, 1900), set(), 1400)) == []
    assert len(list(tables(alone(1500, 1500, 1500, 1900, waited=5), set(), 1400))) == 1


def test_partners_stay_together_even_if_the_teams_are_uneven():
    (seating,) = tables([*alone(1400, 1400, waited=9), Entry({8: 1700, 9: 1700}, 0)], set(), 1400)
    assert frozenset({8, 9}) in teams(seating)


def test_a_block_in_either_direction_keeps_two_people_apart():
    for block in ((2, 3), (3, 2)):
        assert list(tables(alone(*[1500] * 4), {block}, 1400)) == []
        (seating,) = tables(alone(*[1500] * 5), {block}, 1400)
        assert not {2, 3} <= set(seating)


def test_computers_fill_in_only_for_those_who_accept_them():
    (seating,) = tables([*alone(1500, 1500, accepts_computers=True), Entry({9: 1500}, 99)], set(), 1400)
    assert teams(seating) == {frozenset({1, None}), frozenset({2, None})}
