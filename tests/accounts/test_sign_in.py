import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.adapter import new_reset_path
from accounts.models import User
from scripts.servers import free_port
from tests.support.tables import account, client_of, dealt, look

pytestmark = pytest.mark.django_db
PASSWORD = "seven tricks first"


@pytest.fixture(autouse=True)
def quick_passwords(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def esha():
    return account("Esha_K", password=PASSWORD, email="esha@example.org")


def signed_in(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def sign_up(client, handle, **more):
    return client.post("/accounts/signup/", {"username": handle, "password1": PASSWORD} | more)


def sign_in(client, login, password=PASSWORD, **more):
    return client.post("/accounts/login/", {"login": login, "password": password} | more)


def test_signing_up_needs_no_email_and_sends_none(mailoutbox):
    for handle, more in (("Farid", {}), ("Gul", {}), ("Hina", {"email": "Hina@Example.org"})):
        client = Client()
        sign_up(client, handle, **more)
        assert signed_in(client).username == handle
    assert mailoutbox == []


@pytest.mark.parametrize(
    ("handle", "more", "complaint"),
    [
        ("ESHA_k", {}, "taken"),
        ("Moderator7", {}, "could pass for"),
        ("عالیہ", {}, "can be in any script"),
        ("a/b", {}, "3 to 20"),
        ("Farid", {"email": "ESHA@example.org"}, "already registered"),
        ("Farid", {"password1": "password"}, "too common"),
    ],
)
def test_a_sign_up_that_cannot_be_taken_says_why(client, esha, handle, more, complaint):
    assert complaint in sign_up(client, handle, **more).text
    assert User.objects.count() == 1


@pytest.mark.parametrize("login", ["esha_k", " ESHA_K ", "@Esha_K", "Esha@Example.ORG"])
def test_signing_in_by_name_or_email_in_any_case(client, esha, login):
    sign_in(client, login)
    assert signed_in(client) == esha


def test_wrong_passwords_are_limited(client, esha):
    for _guess in range(8):
        sign_in(client, "esha_k", "a guess")
    assert "Too many" in sign_in(client, "esha_k").text
    assert signed_in(client) is None


def test_wrong_passwords_count_against_the_account_until_it_is_reset(client, esha):
    for login in ("Esha_K", "esha_k", "@Esha_K", "ESHA@example.org"):
        for host in ("testserver", "rung.test"):
            Client(headers={"host": host}).post("/accounts/login/", {"login": login, "password": "a guess"})
    assert "Too many failed" in sign_in(client, "esha@example.org").text
    choose_new_password(new_reset_path(esha))
    esha.refresh_from_db()
    esha.set_password(PASSWORD)
    esha.save()
    assert sign_in(client, "Esha_K").status_code == 302


def test_an_admin_made_with_capitals_in_their_address_can_use_it(client, settings, mailoutbox):
    settings.MAIL_IS_CONFIGURED = True
    User.objects.create_superuser("host", "Host@Example.org", PASSWORD)
    assert sign_in(client, "Host@Example.org").status_code == 302
    Client().post("/accounts/password/reset/", {"email": "HOST@example.org"})
    assert [mail.to for mail in mailoutbox] == [["host@example.org"]]


def test_signing_in_never_leads_to_another_site(client, esha, settings):
    settings.ALLOWED_HOSTS = ["*"]
    assert sign_in(client, "esha_k", next="https://elsewhere.test/").url == "/"


@pytest.mark.parametrize("enter", [lambda client: sign_up(client, "Farid"), lambda client: sign_in(client, "esha_k")])
def test_a_guest_who_signs_up_or_in_keeps_their_seat_and_matches(cast, esha, enter):
    room, client = dealt(cast), client_of(cast[0])
    assert "Make an account" in client.get("/accounts/signup/").text
    enter(client)
    user = signed_in(client)
    assert not user.is_guest
    assert (look(room).seats[0].user, look(room).room.host) == (user, user)
    assert room.match.get_absolute_url() in client.get("/matches/").text
    assert not User.objects.filter(pk=cast[0].pk).exists()


def test_a_guest_whose_sign_in_fails_is_still_that_guest(cast, esha):
    client = client_of(cast[0])
    sign_in(client, "esha_k", "a guess")
    client.post("/accounts/logout/")
    assert signed_in(client) == cast[0]


def choose_new_password(link):
    client = Client()
    form = client.get(link, follow=True)
    client.post(form.request["PATH_INFO"], {"password1": "another long one", "password2": "another long one"})
    return client


def test_a_reset_link_is_mailed_with_our_own_address_and_works_once(client, esha, settings, mailoutbox):
    settings.MAIL_IS_CONFIGURED, settings.PUBLIC_URL = True, "http://testserver"
    client.post("/accounts/password/reset/", {"email": "ESHA@example.org"}, headers={"host": "rung.test"})
    link = re.search(r"http://testserver/\S+", mailoutbox[0].body)[0]
    assert signed_in(choose_new_password(link)) == esha
    assert "has been used" in Client().get(link, follow=True).text


def test_a_mail_server_that_is_down_gets_a_clear_error(client, esha, settings):
    settings.MAIL_IS_CONFIGURED, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert "could not be sent" in client.post("/accounts/password/reset/", {"email": esha.email}).text


def test_without_mail_the_page_says_so_and_the_operator_makes_a_link(client, esha):
    assert "cannot send mail" in client.get("/accounts/password/reset/").text
    call_command("reset_link", "ESHA_K", stdout=(out := StringIO()))
    assert signed_in(choose_new_password(out.getvalue().strip())) == esha
    with pytest.raises(CommandError, match="no account"):
        call_command("reset_link", "nobody")


def test_an_old_address_cannot_reset_the_password(settings, mailoutbox):
    settings.MAIL_IS_CONFIGURED, client = True, Client()
    sign_up(client, "Farid", email="old@example.org")
    assert "not your password" in client.post("/accounts/email/", {"email": "new@example.org", "password": "x"}).text
    client.post("/accounts/email/", {"email": "New@example.org", "password": PASSWORD})
    for address in ("old@example.org", "new@example.org"):
        Client().post("/accounts/password/reset/", {"email": address})
    assert [mail.to for mail in mailoutbox] == [["new@example.org"]]
