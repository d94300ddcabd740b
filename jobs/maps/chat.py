"""One question to an OpenAI-compatible server, at the address that the user gave and no other."""

import ipaddress
import json
import time
from dataclasses import dataclass
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib import request
from urllib.error import HTTPError
from urllib.parse import urlsplit

from tablemill.jobs.errors import JobError

MAX_REPLY_BYTES = 1 << 20
MAX_ANSWER_TOKENS = 2000


class NoRedirects(request.HTTPRedirectHandler):
    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


@dataclass(frozen=True)
class Chat:
    url: str
    model: str | None
    timeout: float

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
        deadline = time.monotonic() + self.timeout
        try:
            with self._open(json.dumps(body).encode()) as response:
                return _read(response, deadline)
        except HTTPError as error:
            said = error.read1(200).decode(errors="replace")
            remedy = "Check --llm and --llm-model."
            raise JobError(f"{self.url} answered {error.code} {said!r}. {remedy}") from error
        except TimeoutError as error:
            remedy = "Raise --llm-timeout."
            raise JobError(f"{self.url} took over {self.timeout:g} s. {remedy}") from error
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            raise JobError(
                f"Cannot ask {self.url}: {cause}. Check --llm and its server."
            ) from error

    def _open(self, content: bytes) -> HTTPResponse:
        address = urlsplit(self.url)
        if address.scheme not in ("http", "https") or not address.hostname:
            raise ValueError("the address must begin with http:// or https:// and a host")
        path = (address.path.rstrip("/") or "/v1").removesuffix("/chat/completions")
        endpoint = address._replace(path=f"{path}/chat/completions").geturl()
        proxies = request.ProxyHandler({} if _is_loopback(address.hostname) else None)
        question = request.Request(endpoint, content, {"Content-Type": "application/json"})
        opener = request.build_opener(proxies, NoRedirects)
        response: HTTPResponse = opener.open(question, timeout=self.timeout)
        return response


def _read(response: HTTPResponse, deadline: float) -> bytes:
    """The socket's own timeout would never end a reply that trickles."""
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
