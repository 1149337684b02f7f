import pytest

from courtpiece_site.serving.proxies import behind_proxy


def client_of(peer, forwarded):
    scope = {"type": "http", "client": [peer, 1], "headers": [(b"x-forwarded-for", forwarded)]}
    return behind_proxy(scope)["client"][0]


def test_a_forwarded_address_is_believed_only_from_a_configured_proxy(settings):
    assert client_of("192.0.2.1", b"203.0.113.9") == "192.0.2.1"
    settings.TRUSTED_PROXIES = ["192.0.2.0/24"]
    assert client_of("192.0.2.1", b"203.0.113.9") == "203.0.113.9"
    assert client_of("::ffff:192.0.2.1", b"203.0.113.9") == "203.0.113.9"
    assert client_of("192.0.2.1", b"forged, 203.0.113.9, 192.0.2.7") == "203.0.113.9"
    assert client_of("198.51.100.4", b"203.0.113.9") == "198.51.100.4"


@pytest.mark.django_db
@pytest.mark.parametrize(
    "path", ["/t/%00/", "/t/?code=%00", "/t/%ff%fe/", "/t/" + "A" * 3000 + "/", "/accounts/move/x/"]
)
def test_a_strange_address_gets_a_page_that_says_what_to_do(client, path):
    response = client.get(path)
    assert 400 <= response.status_code < 500
    assert "Go to the home page" in response.text
