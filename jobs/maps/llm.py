"""Let a language model choose the columns. All that it can do is point at a table's headers."""

import ipaddress
import json
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from email.utils import mktime_tz, parsedate_tz
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib import request
from urllib.error import HTTPError
from urllib.parse import urlsplit

from duckdb import DuckDBPyConnection

from tablemill.jobs.errors import JobError
from tablemill.jobs.maps.cards import Card, ColumnProfile, ListedTable, card_text
from tablemill.jobs.maps.headers import ColumnChoice, group_by_header, group_cards
from tablemill.jobs.summary import counted

MAX_QUESTIONS = 20  # a local model takes seconds over each
INSTRUCTIONS = (
    "You are given a description of a table, and a list of wanted fields. For each field, name "
    "the table's column that holds it, in whatever language, or null if no column does. Use no "
    "column twice. Answer with one JSON object, from field to exact column name."
)

MAX_REPLY_BYTES = 1 << 20
MAX_ANSWER_TOKENS = 2000

KEY_VARIABLE = "TABLEMILL_LLM_API_KEY"  # our own, so that one vendor's key never goes to another
REFUSED = (401, 403)
BUSY = (429, 503)
MAX_RETRIES = 5


class BadAnswerError(Exception):
    pass


class NoRedirects(request.HTTPRedirectHandler):
    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


@dataclass(frozen=True)
class Chat:
    """Asks an OpenAI-compatible server, at the address that the user gave and no other."""

    url: str
    model: str | None
    timeout: float
    key: str = field(default="", repr=False)

    def ask(self, instructions: str, question: str, schema: dict[str, Any]) -> str:
        body = {
            "messages": [
                {"role": "system", "content": instructions},
                {"role": "user", "content": question},
            ],
            "temperature": 0,
            "max_tokens": MAX_ANSWER_TOKENS,
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "columns", "strict": True, "schema": schema},
            },
        }
        reply = self._post(body | ({"model": self.model} if self.model else {}))
        try:
            return str(json.loads(reply)["choices"][0]["message"]["content"])
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise JobError(f"{self.url} did not answer as an OpenAI chat server does.") from error

    def _post(self, body: dict[str, Any]) -> bytes:
        try:
            return self._post_until_served(json.dumps(body).encode())
        except HTTPError as error:
            raise JobError(f"{self.url} answered {error.code}{self._explained(error)}") from error
        except TimeoutError as error:
            remedy = "Raise --llm-timeout."
            raise JobError(f"{self.url} took over {self.timeout:g} s. {remedy}") from error
        except (OSError, HTTPException, ValueError) as error:
            cause = self._without_key(str(getattr(error, "reason", error)))
            raise JobError(
                f"Cannot ask {self.url}: {cause}. Check --llm and its server."
            ) from error

    def _post_until_served(self, content: bytes) -> bytes:
        """Ask again while the server is busy. The waits count towards the timeout."""
        deadline = time.monotonic() + self.timeout
        n_retries = 0
        while True:
            try:
                with self._open(content) as response:
                    return _read(response, deadline)
            except HTTPError as error:
                wait = _asked_wait(error.headers.get("Retry-After", ""), default=2**n_retries)
                can_wait = n_retries < MAX_RETRIES and time.monotonic() + wait < deadline
                if error.code not in BUSY or not can_wait:
                    raise
                error.close()
            time.sleep(wait)
            n_retries += 1

    def _explained(self, error: HTTPError) -> str:
        if error.code in REFUSED:  # its text may quote a part of the key
            return f". Set {KEY_VARIABLE} to a key that it accepts."
        said = self._without_key(error.read1(MAX_REPLY_BYTES).decode(errors="replace"))[:200]
        if error.code in BUSY:
            return f" {said!r}, and stays busy. Try later, or raise --llm-timeout."
        return f" {said!r}. Check --llm and --llm-model."

    def _without_key(self, text: str) -> str:
        return text.replace(self.key, "[key]") if self.key else text

    def _open(self, content: bytes) -> HTTPResponse:
        address = urlsplit(self.url)
        if address.scheme not in ("http", "https") or not address.hostname:
            raise ValueError("the address must begin with http:// or https:// and a host")
        path = (address.path.rstrip("/") or "/v1").removesuffix("/chat/completions")
        endpoint = address._replace(path=f"{path}/chat/completions").geturl()
        question = request.Request(endpoint, content, {"Content-Type": "application/json"})
        if not re.fullmatch("[!-~]*", self.key):
            raise JobError(f"{KEY_VARIABLE} holds a space or a character that no key has.")
        if self.key:
            question.add_unredirected_header("Authorization", f"Bearer {self.key}")
        shows_key = bool(self.key) and address.scheme == "http"  # a proxy could read it
        proxies = request.ProxyHandler({} if shows_key or _is_loopback(address.hostname) else None)
        opener = request.build_opener(proxies, NoRedirects)
        response: HTTPResponse = opener.open(question, timeout=self.timeout)
        return response


def choose_by_model(
    db: DuckDBPyConnection,
    tables: Sequence[ListedTable],
    wants: Sequence[str],
    chat: Chat,
    warn: Callable[[str], None],
) -> list[ColumnChoice]:
    groups = group_by_header(tables, wants)
    if unasked := groups[MAX_QUESTIONS:]:
        warn(f"Did not ask about {counted(len(unasked), 'less likely header')}; use --files.")
    choices = []
    for group, card in zip(groups, group_cards(db, groups[:MAX_QUESTIONS]), strict=False):
        question = f"{card_text(card)}\nWanted fields: {json.dumps(wants, ensure_ascii=False)}"
        try:
            answer = chat.ask(INSTRUCTIONS, question, _schema(card, wants))
            choices.append(ColumnChoice(group, _columns(answer, card, wants)))
        except BadAnswerError as error:
            warn(f"Ignored the answer for {card.table.table_id} in {card.table.path}: {error}.")
    if not any(choice.columns for choice in choices):
        raise JobError("The model found none of the columns. Try a larger one, or omit --llm.")
    return choices


def _schema(card: Card, wants: Sequence[str]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {want: {"enum": [*card.table.header, None]} for want in wants},
        "required": wants,
        "additionalProperties": False,
    }


def _columns(answer: str, card: Card, wants: Sequence[str]) -> dict[str, ColumnProfile]:
    """Check the answer and return its columns. Not every server keeps to the schema."""
    named = {want: name for want, name in _object_in(answer).items() if name is not None}
    for want, name in named.items():
        if want not in wants:
            raise BadAnswerError(f"{want!r:.80} was not asked for")
        if name not in card.table.header:
            raise BadAnswerError(f"the table has no column {name!r:.80}")
    if len(set(named.values())) < len(named):
        raise BadAnswerError("it uses one column twice")
    columns = {column.name: column for column in card.columns}
    return {want: columns[named[want]] for want in wants if want in named}


def _object_in(answer: str) -> dict[str, Any]:
    """Find the JSON object in an answer.

    Models put thoughts before their JSON, and fences around it.
    """
    text = answer.rpartition("</think>")[2]
    try:
        found: dict[str, Any] = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
    except (ValueError, RecursionError) as error:
        raise BadAnswerError("it holds no JSON object") from error
    return found


def _asked_wait(retry_after: str, default: float) -> float:
    """Read a Retry-After header, which is a number of seconds or a date."""
    if re.fullmatch(r"\d+(\.\d+)?", retry_after.strip()):
        return float(retry_after)
    moment = parsedate_tz(retry_after)
    return max(mktime_tz(moment) - time.time(), 0) if moment else default


def _read(response: HTTPResponse, deadline: float) -> bytes:
    """Read a reply by the deadline.

    The socket's own timeout would never end a reply that trickles.
    """
    reply = b""
    while len(reply) < MAX_REPLY_BYTES and (chunk := response.read1(MAX_REPLY_BYTES)):
        if time.monotonic() > deadline:
            raise TimeoutError
        reply += chunk
    return reply


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
