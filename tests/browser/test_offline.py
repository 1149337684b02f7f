"""The service worker: notifications, and the site with no network."""

import json
import tempfile
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Notice, PushChoices, Scorepad, Subscription
from tests.browser.test_scorepad import UNHURRIED
from tests.support.browser import PHONE, connected, press, serious_violations
from tests.support.clubs import club_of, pad_of
from tests.support.friends import answer, befriend
from tests.support.push import TRANSPORT, Subscriber
from tests.support.site import eventually
from tests.support.tables import account

PUSHED = Path(tempfile.mkdtemp(dir=settings.DATA_DIR))
ROOT = Path(__file__).parent.parent.parent
SITE_ENV = {"COURTPIECE_PUSH_TRANSPORT": TRANSPORT, "PUSH_FOLDER": str(PUSHED), "PYTHONPATH": str(ROOT)}
# A browser would ask its maker's service for these, and no test may.
NO_SERVICE = """
    PushManager.prototype.subscribe = async () => ({toJSON: () => (%s)});
    Notification.requestPermission = async () => 'granted';
    Object.defineProperty(Notification, 'permission', {value: 'granted'})"""
KEPT = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    const pages = (await cache.keys()).filter(each => !each.url.includes('/static/'));
    const read = async each => [new URL(each.url).pathname, await (await cache.match(each)).text()];
    return Object.fromEntries(await Promise.all(pages.map(read)));
}"""


def with_worker(browser, user, path):
    page = browser.page(user, service_workers="allow", **PHONE)
    page.add_init_script(UNHURRIED)
    page.goto(path)
    # The page would do this itself, five seconds on.
    page.evaluate("navigator.serviceWorker.register('/sw.js').then(() => navigator.serviceWorker.ready).then(() => {})")
    return page


def test_a_push_from_a_real_worker_shows_and_its_tap_opens_the_table(browser, cast):
    befriend(*cast[:2])
    PushChoices.objects.create(user=cast[1], quiet_from=None, quiet_until=None)
    reader, page = Subscriber(), browser.page(cast[1], service_workers="allow", permissions=["notifications"])
    page.add_init_script(NO_SERVICE % json.dumps({"endpoint": reader.endpoint, "keys": reader.keys}))
    page.goto("/friends/")
    press(page, "Turn on notifications")
    expect(page.locator("[data-push-offer]")).to_be_hidden()
    page.goto("/notifications/")
    expect(page.get_by_text("Notifications are on.")).to_be_visible()
    assert Subscription.objects.get().user == cast[1] and serious_violations(page) == []

    table = answer(cast[0], cast[1], "invite").url
    [file] = eventually(lambda: list(PUSHED.glob("*.push")))
    [worker], device = page.context.service_workers, page.context.new_cdp_session(page)
    # A browser with no screen has nowhere to put a notification, so the call to show one is caught.
    worker.evaluate("() => { registration.showNotification = async (title, rest) => self.shown = {title, ...rest} }")
    registrations = []
    device.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    device.send("ServiceWorker.enable")
    eventually(lambda: page.wait_for_timeout(10) or registrations)
    message = {"origin": browser.site.url, "data": json.dumps(reader.read(file.read_bytes()))}
    device.send("ServiceWorker.deliverPushMessage", message | {"registrationId": registrations[0]["registrationId"]})
    shown = eventually(lambda: worker.evaluate("self.shown"))
    assert (shown["title"], shown["body"]) == ("Court Piece", "\u2068Alia\u2069 invites you to play Rung.")
    worker.evaluate("""() => {
        const tap = {notification: {...shown, close() {}}, waitUntil() {}};
        dispatchEvent(Object.assign(new Event('notificationclick'), tap));
    }""")
    page.wait_for_url(f"**{table}")
    page.locator("main button[name=seat]").first.click()
    connected(page)


def test_with_no_network_a_scorepad_is_reloaded_and_played_on_and_catches_up(browser):
    esha = account("esha_k", display_name="Esha")
    Notice.objects.create(event="notice", text="Down at noon", expires_at=timezone.now() + timedelta(hours=1))
    pad = pad_of(esha, "0 court", names=("Gulnar", "Bilal", "Chand", "Dua"))
    page = with_worker(browser, esha, pad.get_absolute_url())
    expect(page.get_by_text("Down at noon")).to_be_visible()
    kept = page.evaluate(KEPT)
    assert sorted(kept) == ["/glossary/", "/offline/", "/offline/scorepad/", "/rules/"]
    assert not any(word in text for text in kept.values() for word in ("Esha", "Gulnar", "Down at noon", "data-user"))

    page.context.set_offline(True)
    page.tap("[value='1 round']")
    page.reload()
    expect(page.locator(".score b")).to_have_text(["2", "1"])
    page.tap("[value='0 round']")
    expect(page.locator("#next-deal")).to_have_text("Bilal deals, and Chand calls.")
    page.context.set_offline(False)
    expect(page.locator("#so-far tbody tr")).to_have_count(3)
    expect(page.get_by_text("Correct the names")).to_be_visible()
    assert Scorepad.objects.get(pk=pad.pk).rounds == [[0, "court"], [1, "round"], [0, "round"]]

    page.goto("/me/")
    press(page, "Sign out")
    page.wait_for_url(f"{browser.site.url}/")
    assert "Gulnar" not in page.evaluate("JSON.stringify(localStorage)")
    page.context.set_offline(True)
    page.goto(pad.get_absolute_url())
    expect(page.locator("#not-kept")).to_be_visible()


def test_with_no_network_the_rules_are_read_a_pad_is_begun_and_any_other_page_comes_back(browser):
    page = with_worker(browser, None, "/about/")
    page.context.set_offline(True)
    page.goto("/t/ABCDEF/")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    assert serious_violations(page) == []
    for link, heading in (("Rules", "How to play"), ("Card names", "Glossary")):
        page.locator("header").get_by_role("link", name=link).click()
        expect(page.locator("h1")).to_contain_text(heading, ignore_case=True)
    page.goto("/scorepad/")
    names = ["Nani", 'Abu "Bhai"', "<b>Chand", "دعا"]
    for seat, name in enumerate(names):
        page.fill(f"[name=name{seat}]", name)
    page.select_option("#game", "hokm 7")
    assert serious_violations(page) == []
    press(page, "Start scoring")
    for what in ("1 round", "0 court", "undo", "1 court"):
        page.tap(f"[value='{what}']")
    page.reload()
    expect(page.locator(".score b")).to_have_text(["0", "3"])
    expect(page.locator("#next-deal")).to_have_text('Nani deals, and Abu "Bhai" calls.')
    other = page.context.new_page()
    other.goto("/today/")
    page.context.set_offline(False)
    expect(page.get_by_text("Correct the names")).to_be_visible()
    saved = Scorepad.objects.get(options__target=7)
    assert (saved.names, saved.rounds) == (names, [[1, "round"], [1, "court"]]) and saved.pk in page.url
    expect(other.get_by_role("heading", name="Today")).to_be_visible()


def test_a_worker_that_has_changed_takes_over_and_drops_what_the_last_one_kept(browser):
    page = with_worker(browser, None, "/about/")
    page.evaluate("caches.open('/static/earlier/ en')")
    press(page, "اردو")
    page.wait_for_selector("html[lang=ur]")
    eventually(lambda: page.evaluate("caches.keys()") == [f"{settings.STATIC_URL} ur"])
    assert 'lang="ur"' in page.evaluate(KEPT)["/rules/"]


def test_installing_is_offered_once_on_a_second_visit(browser, cast):
    def offered():
        page.goto("/")
        page.evaluate("import(document.documentElement.dataset.later).then(() => {})")
        return page.is_visible("#install-offer")

    club_of(cast[0])
    page = browser.page(cast[0], **PHONE)
    page.add_init_script("navigator.standalone = false")
    assert not offered() and not offered()
    page.evaluate("localStorage['courtpiece.visits'] = JSON.stringify({count: 1, at: Date.now() - 86400000})")
    assert offered() and page.get_by_text("Add to Home Screen").is_visible()
    assert not offered()


def test_another_tab_saves_a_pad_that_was_begun_offline_only_once_its_own_page_has_gone(browser):
    page, sent = browser.page(path="/offline/scorepad/", **PHONE), []
    page.route("**/begun/", lambda route: route.abort())
    for seat, name in enumerate(("Zoya", "Yasir", "Waqar", "Uzma")):
        page.fill(f"[name=name{seat}]", name)
    press(page, "Start scoring")
    eventually(lambda: page.locator("#kept-sheet").is_visible())
    other = page.context.new_page()
    other.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    other.goto("/about/")
    other.evaluate("import(document.documentElement.dataset.later).then(() => navigator.locks.query())")
    other.wait_for_load_state("networkidle")
    assert sent == []

    page.goto("about:blank")
    other.reload()
    eventually(lambda: other.wait_for_timeout(10) or Scorepad.objects.filter(names__0="Zoya").exists())
    assert len(sent) == 1
