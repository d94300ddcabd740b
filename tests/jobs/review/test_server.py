import json
import tarfile
from collections.abc import Iterator
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import pytest
from lxml import html
from xlsxwriter import Workbook

from tests.jobs.review.serving import served
from tests.jobs.review.test_review import MARKUP, ODD_NAME, review, texts
from tests.jobs.sites import Site, tablemill

HEADER = {"add": [{"kind": "header", "table": 1, "rows": 2}], "remove": []}


class Reply(NamedTuple):
    status: int
    policy: str
    body: bytes


class Client(NamedTuple):
    site: Site
    host: str
    root: str  # the path with the token

    def ask(self, path: str, sent: object = None, **headers: str) -> Reply:
        connection = HTTPConnection(self.host)
        method, body = ("GET", None) if sent is None else ("POST", json.dumps(sent))
        connection.request(method, path, body, {"Content-Type": "application/json", **headers})
        with connection.getresponse() as reply:
            return Reply(reply.status, reply.headers["Content-Security-Policy"], reply.read())

    def page(self, **view: object) -> html.HtmlElement:
        reply = self.ask(f"{self.root}?{urlencode(view)}")
        assert reply.status == 200, reply.body
        return html.fromstring(reply.body)

    def path(self, name: str) -> str:
        return self.root + dict(self.site.query("select path, doc_id from documents"))[name]


@pytest.fixture(scope="module")
def client(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Client]:
    folder = tmp_path_factory.mktemp("served")
    site = Site(folder / "share", folder / "store")
    site.add(ODD_NAME, MARKUP)
    site.add("partly.pdf", "word", scanned_pages=1)
    site.add("locked.pdf", "word", password="secret")
    (site.share / "long.csv").write_text("Item,Qty\n" + "".join(f"p{n},{n}\n" for n in range(1200)))
    with Workbook(site.share / "prices.xlsx") as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate([("Item", "Margin", "Price"), *[("bolt", "private", 3)] * 3]):
            sheet.write_row(row, 0, cells)
        sheet.set_column(1, 1, options={"hidden": True})
    tablemill("run", site.share, "-o", site.store, "--jobs", 1)
    with served(site.store) as address:
        yield Client(site, *urlsplit(address)[1:3])


def test_failed_and_partial_documents_come_first_served_and_mailed(client, tmp_path):
    assert texts(client.page(), "//nav/a")[:2] == ["failed locked.pdf", "partial partly.pdf"]
    failed, partial = texts(review(client.site, tmp_path), "//ul[contains(@class, 'troubled')]/li")
    assert failed.startswith("failed locked.pdf:") and "password" in failed
    assert partial.startswith("partial partly.pdf: 1 of 2 pages not read")


def test_a_search_finds_names_and_cells_and_a_filter_narrows_the_list(client):
    assert texts(client.page(words="P1199"), "//nav/a/span/text()/..")[0].startswith("long.csv")
    assert len(client.page(words="partly").xpath("//nav/a")) == 2
    assert len(client.page(words="partly", show="troubled").xpath("//nav/a")) == 1
    assert client.page(words="' or true --").xpath("//nav/a") == []
    assert client.page(show="checked").xpath("//nav/a") == []


def test_every_row_of_a_long_sheet_can_be_reached(client):
    [link] = client.page(words="long.csv").xpath("//a[.='Next rows']/@href")
    rest = html.fromstring(client.ask(client.root + link).body)
    assert texts(rest, "//td[1]") == [f"p{n}" for n in range(999, 1200)]


def test_a_sheet_s_hidden_cells_are_served_but_never_mailed(client, tmp_path):
    assert "private" in texts(client.page(words="prices"), "//td")
    mailed = review(client.site, tmp_path)
    assert "p998" in texts(mailed, "//td")
    assert b"private" not in html.tostring(mailed)


def test_a_document_s_text_stays_text(client):
    page = client.page(words=MARKUP)
    assert MARKUP in texts(page, "//td") and ODD_NAME in texts(page, "//h2")[0]
    assert (len(page.xpath("//script")), page.xpath("//*[@src]")) == (1, [])
    policy = client.ask(client.root).policy
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_only_the_page_itself_is_answered(client):
    assert client.host.startswith("127.0.0.1:")
    own, path = f"http://{client.host}", client.path(ODD_NAME) + "/corrections"
    refused = [
        client.ask("/"),
        client.ask(client.root[:-2] + "/"),
        client.ask("/%C3%A9/"),
        client.ask(path.replace(client.root, "/wrong/"), HEADER, Origin=own),
        client.ask(client.root, Host="other.example"),
        client.ask(client.root, Origin="http://other.example"),
        client.ask(path, HEADER, Origin="http://other.example"),
        client.ask(path, HEADER, Origin="null"),
        client.ask(path, HEADER),
    ]
    assert {reply.status for reply in refused} == {403}
    assert not any(client.root.encode() in reply.body for reply in refused)
    assert not (client.site.store / "corrections.toml").exists()


def test_only_the_pages_of_the_store_s_documents_are_served(client):
    outside = client.site.add("outside.pdf", "word")
    paths = ["catalog.duckdb", "../share/outside.pdf", "..%2Fshare%2Foutside.pdf/1.webp"]
    paths += ["outside.pdf/1.webp", f"{str(outside).replace('/', '%2F')[3:]}/1.webp"]
    assert {client.ask(client.root + path).status for path in paths} == {404}
    assert client.ask(client.path(ODD_NAME) + "/1.webp").body[8:12] == b"WEBP"


def test_a_bad_correction_is_refused_in_plain_words(client):
    own, path = f"http://{client.host}", client.path(ODD_NAME) + "/corrections"
    assert client.ask(path, {"add": [1], "remove": []}, Origin=own).status == 400
    reply = client.ask(path, {"add": [{"kind": "join", "page": 0}], "remove": []}, Origin=own)
    assert (reply.status, b"`page` must be" in reply.body) == (422, True)


def test_an_earlier_release_s_store_is_mailed_but_must_be_run_before_it_is_served(tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "store/old_stores/format_1.tar.xz") as tar:
        tar.extractall(tmp_path, filter="data")
    assert "with 13 of 13 tables" in tablemill("review", tmp_path / "store").output
    result = tablemill("review", tmp_path / "store", "--serve")
    assert (result.exit_code, "Run the job once" in result.output) == (1, True)


def test_a_port_in_use_is_an_error(client):
    result = tablemill("review", client.site.store, "--serve", "--port", client.host.split(":")[1])
    assert (result.exit_code, "Choose another --port" in result.output) == (1, True)
