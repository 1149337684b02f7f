import re
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit
from xml.etree import ElementTree

import pytest

from games.learn.pages import PAGES
from games.models import RuleFeedback

pytestmark = pytest.mark.django_db
PATHS = [*(page.url for page in PAGES.values()), "/rules/your-table/", "/glossary/"]


class Parsed(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.ids, self.links, self.styled = [], [], False
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.styled |= "style" in attributes
        self.ids += [attributes["id"]] if "id" in attributes else []
        self.links += [attributes["href"]] if tag == "a" else []


def test_no_link_or_anchor_is_broken_and_every_page_is_reached(client):
    pages, links = {}, [urlsplit("/rules/")]
    for link in links:
        address = link._replace(fragment="").geturl()
        if address not in pages:
            response = client.get(address)
            assert response.status_code == 200, address
            pages[address] = page = Parsed(response)
            assert len(page.ids) == len(set(page.ids)), address
            assert not page.styled, address
            if address in PATHS:
                links += [urlsplit(urljoin(address, href)) for href in page.links]
        assert not link.fragment or link.fragment in pages[address].ids, link
    assert set(PATHS) <= set(pages)


def test_each_page_has_its_own_title_and_description_and_reads_only_the_sites_name_and_notices(
    client, django_assert_num_queries
):
    with django_assert_num_queries(2 * len(PATHS)) as queries:
        texts = [client.get(path).text for path in PATHS]
    assert all(re.search('FROM "games_(notice|sitedetails)"', query["sql"]) for query in queries)
    for pattern in ("<title>(.+?) · ", 'name="description" content="(.+?)"'):
        assert len({re.search(pattern, text)[1] for text in texts}) == len(PATHS)


def test_the_sitemap_and_robots_use_the_public_address(client, settings):
    settings.PUBLIC_URL = "https://rung.test"
    listed = [url[0].text for url in ElementTree.fromstring(client.get("/sitemap.xml").content)]
    others = ("/learn/", "/learn/family/", "/puzzles/", "/daily/", "/about/", "/privacy/", "/terms/")
    in_each_language = [start + path for path in PATHS for start in ("", "/en", "/ur", "/ur-latn", "/hi", "/fa")]
    assert listed == [f"https://rung.test{path}" for path in ("/", *in_each_language, *others)]
    assert "Sitemap: https://rung.test/sitemap.xml" in client.get("/robots.txt").text


def test_an_unknown_page_is_not_found(client):
    assert client.get("/rules/poker/").status_code == 404


@pytest.mark.parametrize(("step", "shown"), [("3", 3), ("0", 1), ("99", 1), ("x", 1), ("²", 1)])
def test_a_link_chooses_the_step(client, step, shown):
    assert f"<span data-current>{shown}</span>" in client.get("/rules/watch/", {"round": step}).text


def test_a_note_from_anyone_is_kept(client):
    response = client.post("/rules/your-table/", {"text": "ہم گیارہویں پر نہیں اٹھاتے", "place": "Multan"}, follow=True)
    assert "Thank you" in response.text
    assert RuleFeedback.objects.values_list("place", "language").get() == ("Multan", "en")


@pytest.mark.parametrize("text", ["", "  ", "x" * 2001, "a\0b"])
def test_an_empty_or_unusable_note_is_not_kept(client, text):
    assert "errorlist" in client.post("/rules/your-table/", {"text": text}).text
    assert not RuleFeedback.objects.exists()


def test_the_eleventh_note_in_an_hour_is_refused_but_not_lost(client):
    answers = [client.post("/rules/your-table/", {"text": f"note {number}"}) for number in range(11)]
    assert [answer.status_code for answer in answers] == [302] * 10 + [429]
    assert "note 10</textarea>" in answers[-1].text
    assert RuleFeedback.objects.count() == 10
