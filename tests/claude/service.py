"""A stand-in for the Messages API, behind the real SDK, and the tasks that the tests put to it."""

import json
from contextlib import contextmanager
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import anthropic
import httpx2

from typewriter import Catalogue
from typewriter.models import ClassifyTask, Claude, ExtractTask, JudgeTask

KEY = "key-that-must-stay-secret"
TODAY = date(2026, 7, 15)
TEXT = "Event order for Quillon Freight: 12 chairs at $40"


def _object(**properties):
    return {"type": "object", "properties": properties}


def _list(item):
    return {"type": "array", "items": item}


_STRING, _NUMBER = {"type": "string"}, {"type": "number"}
_HUMAN = {"type": "string", "readOnly": True}
CATALOGUE = Catalogue.load(
    {
        "event_order": {
            "title": "Event order",
            "description": "Books furniture and staff for an event.",
            **_object(
                customer=_STRING,
                venue=_object(city=_STRING, inspected_by=_HUMAN, contact=_object(phone=_STRING)),
                guests=_list(_STRING),
                lines=_list(
                    _object(
                        item=_STRING, quantity=_NUMBER, price=_NUMBER, checked_by=_HUMAN, tags=_list(_STRING)
                    )
                ),
                staff=_list(_object(role=_STRING, shifts=_list(_object(hours=_NUMBER)))),
                seating={"enum": ["theatre", "banquet"]},
                catered={"type": "boolean"},
                approved_by=_HUMAN,
                signatures={**_object(witness=_STRING), "readOnly": True},
                audit=_object(auditor=_HUMAN),
                tenant_code={"type": "string", "x-host": True},
                **{"in/out": _STRING},
            ),
        },
        "room_hire": {"title": "Room hire", **_object(room=_STRING)},
    }
)
ORDER = CATALOGUE["event_order"]


def classifying(text=TEXT, **given):
    return ClassifyTask(**{"text": text, "today": TODAY, "catalogue": CATALOGUE, **given})


def extracting(text=TEXT, **given):
    return ExtractTask(**{"text": text, "today": TODAY, "doc_type": ORDER, **given})


def judging(text=TEXT, **given):
    return JudgeTask(**{"text": text, "today": TODAY, "doc_type": ORDER, "payload": {}, **given})


def chosen(doc_type="event_order", runner_up="", candidates=()):
    return {"doc_type": doc_type, "runner_up": runner_up, "candidates": list(candidates)}


def item(field, quote, value="", source="request"):
    return {"field": field, "source": source, "quote": quote, "value": value}


def quoted(*items, doubts=()):
    return {"items": list(items), "doubts": list(doubts)}


def scored(claims=1, task=1, unsupported=(), lacking=()):
    return {"unsupported": unsupported, "claims_supported": claims, "lacking": lacking, "answers_task": task}


JOBS = {
    "classify": (classifying, chosen()),
    "extract": (extracting, quoted(item("/customer", "Quillon Freight"))),
    "judge": (judging, scored()),
}


def message(answer, **changes):
    text = answer if isinstance(answer, str) else json.dumps(answer)
    content = [{"type": "thinking", "thinking": "{", "signature": "s"}, {"type": "text", "text": text}]
    usage = {"input_tokens": 10, "output_tokens": 5}
    body = {"id": "msg_1", "type": "message", "role": "assistant", "model": "any", "content": content}
    return httpx2.Response(200, json={**body, "stop_reason": "end_turn", "usage": usage, **changes})


def events(answer, stop_reason="end_turn"):
    """A message as the service streams it, an event an item."""
    text = json.dumps(answer)
    opening = {**message(answer).json(), "content": [], "stop_reason": None}
    deltas = ({"type": "text_delta", "text": text[at : at + 7]} for at in range(0, len(text), 7))
    return [
        event("message_start", message=opening),
        event("content_block_start", index=0, content_block={"type": "thinking", "thinking": "{"}),
        event("content_block_stop", index=0),
        event("ping"),
        event("content_block_start", index=1, content_block={"type": "text", "text": ""}),
        *(event("content_block_delta", index=1, delta=delta) for delta in deltas),
        event("content_block_stop", index=1),
        event("message_delta", delta={"stop_reason": stop_reason}, usage={"output_tokens": 70}),
        event("message_stop"),
    ]


def event(name, **members):
    return f"event: {name}\ndata: {json.dumps({'type': name, **members})}\n\n".encode()


def stream(sent):
    return lambda _: httpx2.Response(
        200, content=b"".join(sent), headers={"content-type": "text/event-stream"}
    )


def refusal(status, code=None, opening="Could not", **headers):
    """An error that repeats the request and the key, as a careless server's might."""
    error = {"type": "api_error", "message": f"{opening} handle {TEXT} for {KEY}"}
    if code:
        error["details"] = {"error_code": code}
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return httpx2.Response(status, json={"type": "error", "error": error}, headers=headers)


class Service:
    """Records each request and gives the next reply: an answer, a response, an error, or a function's."""

    def __init__(self):
        self.requests, self.replies = [], []

    def __call__(self, request):
        self.requests.append(request)
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        if isinstance(reply, Exception):
            raise reply
        reply = reply(request) if callable(reply) else reply
        return message(reply) if isinstance(reply, dict | str) else reply

    def client(self, kind=anthropic.Anthropic, **options):
        http = httpx2.AsyncClient if kind.__name__.startswith("Async") else httpx2.Client
        options = options or {"api_key": KEY}
        return kind(
            base_url="http://127.0.0.1", http_client=http(transport=httpx2.MockTransport(self)), **options
        )

    def claude(self, *replies, kind=anthropic.Anthropic, **options):
        """The last reply is given again to every further request."""
        self.replies = list(replies)
        return Claude(client=self.client(kind), **options)

    @property
    def bodies(self):
        return [json.loads(request.content) for request in self.requests]

    @property
    def system(self):
        return self.bodies[-1]["system"][0]["text"]

    @property
    def turn(self):
        return self.bodies[-1]["messages"][0]["content"]


@contextmanager
def on_loopback(respond):
    """The address of a real server, whose handler is `respond(handler)`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["content-length"]))
            respond(self)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def answer_with(handler, answer):
    body = message(answer).content
    handler.send_response(200)
    handler.send_header("content-type", "application/json")
    handler.send_header("content-length", str(len(body)))
    handler.end_headers()
    handler.wfile.write(body)
