"""Every preset and special action, on fixed decks. One seat is in Chromium, and the others on sockets."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games.display.cards import card_name
from games.models import Room
from games.rules import DECK, PRESETS
from games.rules.shuffle import Shuffler, toss
from tests.support.browser import choose_rules, click_action, hurry_until, press
from tests.support.sockets import Socket
from tests.support.tables import dealt, from_example, look, solo

pytestmark = pytest.mark.shared_site


def text(page, part):
    return expect(page.locator(part))


def play_on(site, room, cast, actions):
    for action in actions:
        Socket(site, room, cast[look(room).turn.number]).ready().play(action)


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_is_played_to_its_scoreboard(browser, cast, preset):
    room = solo(cast[0], replace(PRESETS[preset].rules, target=200), toss=PRESETS[preset].always_toss)
    page = browser.at_table(cast[0], room)
    hurry_until("round-over", page)
    row = look(room).match.current_round
    text(page, "#result").to_contain_text(f"{row.points} point")
    text(page, "#result").to_contain_text("will lead" if preset == "hidden_rung" else "will call")
    text(page, ".sheet .rounds tbody tr").to_contain_text(f"{row.taken[0]}–{row.taken[1]}")


def test_house_rules_start_from_a_preset_and_close_what_would_clash(browser):
    page = browser.page(path="/play/")
    choose_rules(page, "double_sir_ace")
    choose_rules(page, "house")
    expect(page.get_by_label("Two Aces take nothing")).to_be_checked()
    page.get_by_label("Called blind").check()
    expect(page.locator("[name=redeal]")).to_be_disabled()
    page.get_by_label("Points for a Court").fill("11")
    press(page, "Play")

    text(page, "#status").to_have_text("Call the rung blind")
    rules = look(Room.objects.latest("pk")).rules
    base = PRESETS["double_sir_ace"].rules
    assert rules == replace(base, trump="blind", redeal=False, points=replace(base.points, court=11))
    press(page, "Menu, scores and rules")
    text(page, "#about").to_contain_text("Two tricks won with Aces take nothing.")


def test_a_tied_toss_shows_both_draws(browser, cast):
    secret = next(s for s in (bytes([n]) * 32 for n in range(256)) if len(toss(Shuffler(s).deck)[0]) == 2)
    draws, caller = toss(Shuffler(secret).deck)
    page = browser.at_table(cast[caller], dealt(cast, secret=secret.hex(), toss=True))
    assert page.locator(".toss [data-card]").evaluate_all("cards => cards.map(c => c.dataset.card)") == [
        *draws[0],
        *draws[1],
    ]
    text(page, "#news").to_have_text(
        f"The toss was tied and drawn again. You won the toss with the {card_name(draws[1][caller])}."
    )


def test_a_redeal_is_offered_only_when_allowed(browser, cast):
    rules, redeal = PRESETS["single_sir"].rules, "[name=action][value=redeal]"
    high = browser.at_table(cast[0], solo(cast[0], rules, rounds=[(" ".join(reversed(DECK)), [])]))
    expect(high.locator(redeal)).to_have_count(0)

    room = solo(cast[0], rules, rounds=[(" ".join(DECK), [])])
    page = browser.at_table(cast[0], room)
    click_action(page, "redeal")
    text(page, "#news").to_contain_text("asked for a redeal")
    expect(page.locator(redeal)).to_have_count(0)
    for card in look(room).match.shuffler().deck(1)[:5]:
        expect(page.locator(f"#hand [value='{card}']")).to_be_visible()


@pytest.mark.parametrize(
    ("name", "opener", "words"),
    [("teharvi", None, "chose teharvi"), ("later-card-seventh", "A later card…", "chose card 7")],
)
def test_a_later_card_is_shown_to_all(browser, cast, name, opener, words):
    room, actions = from_example(cast, name, stop=0)
    seat = look(room).turn.number
    caller, other = browser.at_table(cast[seat], room), browser.at_table(cast[seat - 1], room)
    if opener:
        caller.get_by_text(opener).click()
    click_action(caller, actions[0])
    for page in (caller, other):
        text(page, "#news").to_contain_text(words)
        text(page, "#trump [data-card]").to_have_attribute("data-card", look(room).round.board.shown)


def test_a_blind_call_comes_before_any_card(browser, cast):
    room, actions = from_example(cast, "blind-call", stop=0)
    page = browser.at_table(cast[0], room)
    text(page, "[data-card]").to_have_count(0)
    click_action(page, actions[0])
    text(page, "#hand button").to_have_count(13)
    text(page, "#news").to_have_text("You called diamonds, blind.")


@pytest.mark.parametrize(
    ("name", "actions_played", "pile", "words"),
    [
        ("double-last-trick-takes-the-pile", 1 + 4 * 3, "3", "Dua can take the pile by winning this trick."),
        ("double-last-trick-takes-the-pile", 1 + 4 * 4, "0", "Dua took the pile of 4."),
        ("double-last-trick-takes-the-pile", 2 + 4 * 12, "4", "The last trick takes the pile."),
        ("double-pair-by-team", 1 + 4 * 3, "1", "Your team can take the pile"),
        ("double-two-aces-collect-nothing", 1 + 4 * 2, "2", "Two Aces running take nothing."),
        ("double-no-pickup-at-11-and-12", 1 + 4 * 12, "3", "no pickup on trick 12"),
        ("hidden-no-pickup-before-trump", 4 * 9, "9", "The pile stays: that trick began with no rung."),
    ],
)
def test_the_pile_says_who_can_take_it_or_why_nobody_did(browser, cast, name, actions_played, pile, words):
    page = browser.at_table(cast[0], from_example(cast, name, stop=actions_played)[0])
    text(page, "#news").to_contain_text(words)
    text(page, "#pile b").to_have_text(pile)


def test_hidden_rung_has_no_rung_until_the_first_cut(browser, site, cast):
    whole, _ = from_example(cast, "hidden-no-pickup-before-trump", stop=99)
    board = look(whole).round.board
    cutter, card = next(play for play in board.tricks[board.trump_set_in - 1].plays if play[1][1] == board.trump)
    room, _ = from_example(cast, "hidden-no-pickup-before-trump", stop=board.actions.index(card))
    page = browser.at_table(cast[cutter], room)
    text(page, "#trump").to_have_text("No rung yet")
    click_action(page, card)
    text(page, "#trump").to_contain_text("spades")
    text(page, "#news").to_contain_text("You cut first: the rung is spades.")


def test_bayasi_states_its_stakes_and_opens_the_hand_to_the_opponents_only(browser, cast):
    room, _ = from_example(cast, "bayasi-made", stop=1)
    declarer, opponent, partner = (browser.at_table(user, room) for user in cast[:3])
    declarer.get_by_text("Bayasi…").click()
    text(declarer, "#offer").to_contain_text("you score 82; let them take anything and they score 52")
    press(declarer, "Not now")
    assert look(room).round.board.declarer is None
    declarer.get_by_text("Bayasi…").click()
    press(declarer, "Declare bayasi")

    text(opponent, "#open [data-card]").to_have_count(13)
    text(partner, "#news").to_contain_text("Alia declared bayasi")
    text(partner, "[data-card]").to_have_count(13)


@pytest.mark.parametrize(
    ("name", "event", "next_call"),
    [
        ("court-passes-the-call", "Court", "Chand will call next: a Court passes the call to the partner."),
        ("court-keeps-the-call", "Court", "Chand will call again, as the callers won."),
        ("karachi-bavan", "Goon Court (Bavan)", "You will call next, as the callers lost."),
        ("bayasi-made", "Bayasi", "Chand will call next"),
        ("bayasi-failed-after-seven-tricks", "Failed bayasi", "You will call again"),
    ],
)
def test_the_scoreboard_names_the_outcome_and_says_who_calls_next_and_why(browser, site, cast, name, event, next_call):
    room, last = from_example(cast, name, stop=-1, target=200)
    page = browser.at_table(cast[0], room)
    play_on(site, room, cast, last)
    text(page, "#result .event").to_have_text(event)
    text(page, "#result").to_contain_text(next_call)


def test_the_scoreboard_lists_every_round_and_names_seven_in_a_row(browser, cast):
    page = browser.at_table(cast[0], from_example(cast, "seven-rounds-running", stop=99, target=200)[0])
    text(page, ".sheet .rounds tbody tr").to_have_count(8)
    expect(page.locator(".sheet .rounds tbody tr").nth(6)).to_contain_text("Court: seven in a row")
