import json
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest

from tablemill.jobs.maps import llm

GOOD = '{"code": "Счёт", "spent": "Дебет", "who": null}'


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, body))
        self.server.keys.append(self.headers["Authorization"])
        status, wait = self.server.busy.pop(0) if self.server.busy else (self.server.status, None)
        self.send_response(status)
        if wait:
            self.send_header("Retry-After", wait)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        for _ in range(self.server.pauses):
            self.wfile.write(b" ")
            time.sleep(0.05)
        reply = {"choices": [{"message": {"content": self.server.answer}}]}
        self.wfile.write(self.server.raw or json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        vars(server).update(requests=[], status=200, answer=GOOD, raw=None, pauses=0)
        vars(server).update(keys=[], busy=[])
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *_: None  # a client that timed out has hung up
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def ask(loader, url, *flags):
    return loader.draft("code, spent, who", "--files", "*_ru.pdf", "--llm", url, *flags)


@pytest.mark.parametrize("path", ["", "/v1/", "/v1/chat/completions"])
def test_the_model_sees_the_card_and_its_choice_loads(loader, server, path):
    server.answer = f"<think>{{hm}}</think>```json\n{GOOD}\n```"
    loader.load(ask(loader, server.url + path, "--llm-model", "small").stdout)
    assert loader.rows("select code, spent, who from data") == [
        ("51", 7.25, None),
        ("62", 8.75, None),
    ]
    [(asked_at, body)] = server.requests
    assert (asked_at, body["model"]) == ("/v1/chat/completions", "small")
    assert "Дебет: number, 100% filled: 7,25 | 8,75" in body["messages"][1]["content"]


def test_a_proxy_is_not_used_for_loopback(loader, server, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url)
    monkeypatch.setenv("no_proxy", "")
    ask(loader, server.url)
    assert server.requests[0][0] == "/v1/chat/completions"  # a proxy is sent the whole URL


@pytest.mark.parametrize(
    ("behaviour", "message"),
    [
        ({"answer": "drop table cells"}, "it holds no JSON object"),
        ({"answer": '{"code": "1; drop table cells"}'}, "the table has no column '1; drop"),
        ({"answer": '{"code": {"from": "path"}}'}, "the table has no column {"),
        ({"answer": '{"other": "Счёт"}'}, "'other' was not asked for"),
        ({"answer": '{"code": "Счёт", "who": "Счёт"}'}, "one column twice"),
        ({"raw": b"<html>"}, "did not answer as an OpenAI chat server does"),
        ({"status": 500}, "answered 500"),
        ({"status": 302}, "answered 302"),
        ({"pauses": 100}, "took over 0.5 s"),
    ],
)
def test_a_bad_answer_gives_no_map(loader, server, behaviour, message):
    vars(server).update(behaviour)
    result = ask(loader, server.url, "--llm-timeout", 0.5)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_an_address_must_be_http(loader):
    assert "must begin with http" in ask(loader, loader.folder.as_uri()).stderr


def test_only_our_own_variable_gives_the_key(loader, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-other")
    ask(loader, server.url)
    monkeypatch.setenv(llm.KEY_VARIABLE, "sk-made-up\n")
    result = ask(loader, server.url)
    assert server.keys == [None, "Bearer sk-made-up"]
    assert (result.exit_code, "made-up" in result.output) == (0, False)


@pytest.mark.parametrize(
    ("key", "status", "message"),
    [
        ("sk-made-up", 401, f"Set {llm.KEY_VARIABLE}"),
        ("sk-made-up", 400, "bad key [key]"),
        ("sk-made-up", 307, "answered 307"),
        ("sk-made-up\nmore", 200, "a character that no key has"),
    ],
)
def test_no_error_shows_the_key(loader, server, monkeypatch, key, status, message):
    monkeypatch.setenv(llm.KEY_VARIABLE, key)
    vars(server).update(status=status, raw=b"bad key sk-made-up")
    result = ask(loader, server.url)
    assert message in result.stderr
    assert "made-up" not in result.output
    assert len(server.requests) <= 1


@pytest.mark.parametrize(
    ("busy", "waits", "status"),
    [
        ([(429, "7"), (503, None), (503, "Thu, 01 Jan 1970 00:00:09 GMT")], [7, 2, 9], 0),
        ([(429, "3600")], [], 1),
        ([(503, "1")] * 9, [1] * llm.MAX_RETRIES, 1),
    ],
)
def test_a_busy_server_is_asked_again_within_bounds(
    loader, server, monkeypatch, busy, waits, status
):
    slept = []
    clock = SimpleNamespace(sleep=slept.append, monotonic=time.monotonic, time=lambda: 0)
    monkeypatch.setattr(llm, "time", clock)
    server.busy = list(busy)
    result = ask(loader, server.url)
    assert (slept, result.exit_code, "stays busy" in result.stderr) == (waits, status, bool(status))
