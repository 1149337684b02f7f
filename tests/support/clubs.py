"""Clubs and scorepads in a known state."""

import secrets

from games.clubs import membership
from games.clubs.ledger import Ledger
from games.models import Scorepad
from games.room_base.setup import Setup
from tests.support.tables import CLASSIC, client_of


def club_of(keeper, *members, name="Khan Manzil", rules=CLASSIC):
    club = membership.found(keeper, name, Setup(rules))
    for user in members:
        club.players.create(user=user, state="member")
    return club


def pad_of(owner, *taps, names=("Alia", "Bilal", "Chand", "Dua"), rules=CLASSIC):
    pad = Scorepad.objects.create(owner=owner, names=list(names), options=rules.to_dict())
    for what in taps:
        assert tap(pad, owner, what).status_code == 302
    return Scorepad.objects.get(pk=pad.pk)


def tap(pad, user, what, tap_id=None):
    return client_of(user).post(f"/scorepad/{pad.pk}/tap/", {"do": what, "tap": tap_id or secrets.token_hex(4)})


def enter(club, pad, user, players):
    """`players` are users, or "new" for a relative."""
    ids = [each if each == "new" else club.players.get(user=each).pk for each in players]
    form = {f"player{seat}": pk for seat, pk in enumerate(ids)}
    return client_of(user).post(f"/clubs/{club.pk}/enter/{pad.pk}/", form)


def change(club, keeper, what, user=None):
    do = f"{what} {club.players.get(user=user).pk}" if user else what
    return client_of(keeper).post(f"/clubs/{club.pk}/change/", {"do": do})


def totals(club, period="all"):
    """By player and by pair: matches, rounds and Courts, as the page writes them."""
    players, pairs = Ledger(club, period).by_player_and_pair()
    return {" & ".join(sorted(total.names)): " ".join(total.cells) for total in players + pairs}
