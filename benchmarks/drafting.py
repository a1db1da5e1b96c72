"""A whole draft, beside what Instructor spends around a model that answers at once."""

from collections.abc import Callable
from datetime import date
from statistics import median, quantiles
from typing import Any

import anthropic
import httpx2
import instructor
from pydantic import BaseModel

from benchmarks.measuring import TODAY, cases, print_table, seconds
from typewriter import Catalogue, draft

_WARM_UP = "Quotation for Orla Timber: 3 pallets at $40, valid until 3 August"
_ORDER = {
    "supplier": "Orla Timber",
    "currency": "USD",
    "lines": [{"description": "pallets", "quantity": 3, "unit_price": 40}],
}
_REPLY = {
    "id": "message",
    "type": "message",
    "role": "assistant",
    "model": "mock",
    "content": [{"type": "tool_use", "id": "call", "name": "Order", "input": _ORDER}],
    "stop_reason": "tool_use",
    "usage": {"input_tokens": 1, "output_tokens": 1},
}


class Line(BaseModel):
    description: str
    quantity: float
    unit: str | None = None
    unit_price: float


class Order(BaseModel):
    supplier: str
    currency: str
    deposit_pct: float | None = None
    lines: list[Line]


def _instructor() -> Callable[[dict[str, Any]], object]:
    transport = httpx2.MockTransport(lambda _: httpx2.Response(200, json=_REPLY))
    service = anthropic.Anthropic(api_key="unused", http_client=httpx2.Client(transport=transport))
    client = instructor.from_anthropic(service)
    return lambda case: client.messages.create(
        model="mock",
        max_tokens=100,
        response_model=Order,
        messages=[{"role": "user", "content": case["text"]}],
    )


def _draft(case: dict[str, Any]) -> object:
    today = date.fromisoformat(case["today"]) if "today" in case else TODAY
    return draft(case["text"], today=today, locale=case.get("locale"), context=case.get("context", ()))


def main() -> None:
    contenders = {"Instructor, one call to a mock transport": _instructor(), "`draft()`": _draft}
    for work in contenders.values():
        work({"text": _WARM_UP})
    rounds = [[seconds(work, case) * 1e3 for work in contenders.values()] for case in cases("drafting")]
    columns = list(zip(*rounds, strict=True))
    print_table(
        f"{len(rounds)} requests, each timed once, among {len(Catalogue.builtin())} types",
        ["", "median ms", "95th percentile ms", "ratio of medians"],
        (
            (
                name,
                f"{median(ms):.2f}",
                f"{quantiles(ms, n=20)[-1]:.2f}",
                f"{median(ms) / median(columns[0]):.2f}×",
            )
            for name, ms in zip(contenders, columns, strict=True)
        ),
    )


if __name__ == "__main__":
    main()
