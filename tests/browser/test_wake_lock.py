import pytest
from playwright.sync_api import expect

from games.ranked import queueing
from tests.support.browser import PHONE
from tests.support.tables import account

pytestmark = pytest.mark.shared_site
# Safari grants a page's first lock only during a tap. Chromium always does.
AS_SAFARI = """window.locks = 0;
    navigator.wakeLock.request = async () => {
        if (!window.locks && !window.event?.type?.includes('click')) throw new DOMException('', 'NotAllowedError');
        window.locks += 1;
    }"""


def test_a_browser_that_wants_a_tap_before_it_keeps_the_screen_on_is_given_a_button(browser):
    queueing.join(esha := account("esha"), "classic")
    page = browser.page(esha, **PHONE)
    page.add_init_script(AS_SAFARI)
    page.goto("/ranked/")
    button = page.get_by_role("button", name="Keep the screen on")
    button.tap()
    expect(button).to_be_hidden()
    assert page.evaluate("window.locks") == 1
