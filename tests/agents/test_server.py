"""`typewriter mcp`, driven by the SDK's own client over standard input and output."""

import json
import os
import sys
from decimal import Decimal
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError, StdioServerParameters

from typewriter import Catalogue, Draft, TypewriterError, draft, preview, revise, validate_for_save
from typewriter.agents.server import _MOST_DRAFTS, _Drafts
from typewriter.cli import main

PAY = "Payment request to Orla Timber for $1,250.10"
OWN_TYPE = {"title": "Kennel booking", "type": "object", "properties": {"dog": {"type": "string"}}}


class Agent:
    def __init__(self, portal, client):
        self.wait_for, self.client = portal.call, client

    def result_of(self, tool, **arguments):
        return self.wait_for(self.client.call_tool, tool, arguments)

    def __call__(self, tool, **arguments):
        result = self.result_of(tool, **arguments)
        assert not result.is_error, result.content
        return result.structured_content


@pytest.fixture(scope="module")
def agent(tmp_path_factory, today):
    schema = tmp_path_factory.mktemp("schemas") / "kennel_booking.json"
    schema.write_text(json.dumps(OWN_TYPE))
    server = StdioServerParameters(
        command=sys.executable,
        args=["-m", "typewriter", "mcp", f"--today={today}", f"--schemas={schema}"],
        env=dict(os.environ),
        cwd=Path(__file__).parents[2],
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        yield Agent(portal, client)


def test_the_tools_describe_their_results_and_none_saves_or_approves(agent):
    tools = {tool.name: tool for tool in agent.wait_for(agent.client.list_tools).tools}
    assert set(tools) == {"find_types", "describe_type", "draft", "revise", "edit", "preview"}
    assert all(tool.description and tool.output_schema["properties"] for tool in tools.values())
    assert all(tool.annotations.read_only_hint for tool in tools.values())
    assert tools["draft"].input_schema["required"] == ["text"]


def test_types_are_found_in_either_language_and_described(agent):
    def ids(**query):
        return [one["id"] for one in agent("find_types", **query)["types"]]

    assert ids() == sorted([*Catalogue.builtin(), "kennel_booking"])
    assert (ids(query="kennel"), ids(query="zzzz")) == (["kennel_booking"], [])
    assert "advance_request" in ids(query="tam ung")
    fields = {one["path"]: one for one in agent("describe_type", doc_type="purchase_order")["fields"]}
    assert (fields["/lines/*/unit_price"]["kind"], fields["/approved_by"]["human_only"]) == ("money", True)


def test_a_conversation_gives_the_librarys_own_results(agent, today):
    ours = draft(PAY, today=today)
    first = agent("draft", text=PAY)
    assert (first["status"], first["doc_type"], first["message"]) == ("drafted", ours.doc_type, ours.message)
    assert first["payload"] == {"payee": "Orla Timber", "amount": 1250.1, "currency": "USD"}
    second = agent("revise", draft_id=first["draft_id"], text="make it $900")
    assert (second["payload"]["amount"], second["message"]) == (900, revise(ours, "make it $900").message)
    third = agent("edit", draft_id=second["draft_id"], changes={"/due_date": "tomorrow", "/amount": 12.5})
    assert (third["payload"]["due_date"], third["payload"]["amount"]) == ("2026-07-16", 12.5)
    shown = agent("preview", draft_id=first["draft_id"])
    assert (shown["text"], shown["digest"], shown["html"]) == (preview(ours).text, preview(ours).digest, None)
    assert agent("preview", draft_id=first["draft_id"], html=True)["html"] == preview(ours).html


def test_a_table_has_its_totals(agent):
    blank = agent("draft", text="Purchase order to Orla Timber")
    row = {"description": "oak", "quantity": 3, "unit_price": "19.90"}
    order = agent("edit", draft_id=blank["draft_id"], changes={"/lines/-": row, "/vat_pct": "10"})
    totals = agent("preview", draft_id=order["draft_id"])["totals"]
    assert (totals["subtotal"], totals["tax_by_rate"], totals["total"]) == (59.7, {"10": 5.97}, 65.67)


def test_shorthand_stays_as_typed_until_a_suggestion_is_picked(agent, today):
    text = "Lập đề nghị thanh toán cho công ty Hòa Phát số tiền 500k"
    asked = agent("draft", text=text)
    assert (asked["payload"]["amount"], asked["message"]) == ("500k", draft(text, today=today).message)
    (issue,) = (one for one in asked["issues"] if one["path"] == "/amount")
    picked = agent("edit", draft_id=asked["draft_id"], changes={"/amount": issue["suggestions"][0]["text"]})
    assert picked["payload"]["amount"] == 500_000


@pytest.mark.parametrize("digits", ["12345678901234567.89", "9007199254740993"])
def test_a_number_that_a_double_would_change_keeps_its_digits(agent, digits):
    changes = {"/amount": digits}
    result = agent.result_of("edit", draft_id=agent("draft", text=PAY)["draft_id"], changes=changes)
    assert result.structured_content["payload"]["amount"] == digits
    assert json.loads(result.content[0].text, parse_float=Decimal)["payload"]["amount"] == Decimal(digits)


def test_a_request_to_approve_is_declined(agent):
    declined = agent("draft", text="Approve payment request PR-2207")
    assert (declined["status"], declined["decline"], declined["payload"]) == ("declined", "approval", {})


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("draft", {"text": "x" * 50_001}, "the limit is 50,000"),
        ("draft", {"text": PAY, "locale": "xx_QQ"}, "xx_QQ"),
        ("draft", {"text": PAY, "today": "03/04/2026"}, "today"),
        ("draft", {}, "text"),
        ("describe_type", {"doc_type": "treasure_map"}, "treasure_map"),
        ("preview", {"draft_id": "gone"}, "There is no draft 'gone'"),
        ("edit", {"changes": {"/approved_by": "Ines"}}, "by the person who signs"),
        ("edit", {"changes": {"/colour": "red"}}, "is not a field"),
    ],
)
def test_bad_input_is_told_and_the_server_goes_on(agent, tool, arguments, said):
    draft_id = agent("draft", text=PAY)["draft_id"]
    result = agent.result_of(tool, **{"draft_id": draft_id} | arguments if tool == "edit" else arguments)
    assert result.is_error
    assert said in result.content[0].text
    assert agent("preview", draft_id=draft_id)["payload"]["payee"] == "Orla Timber"


def test_an_application_can_take_the_draft_to_its_own_gate(agent, today):
    draft_id = agent("draft", text=PAY)["draft_id"]
    (read,) = agent.wait_for(agent.client.read_resource, f"typewriter://drafts/{draft_id}").contents
    taken = Draft.from_json(read.text)
    assert taken == draft(PAY, today=today)
    assert (
        validate_for_save(taken, digest=agent("preview", draft_id=draft_id)["digest"]).payload
        == taken.payload
    )
    with pytest.raises(MCPError, match="There is no draft"):
        agent.wait_for(agent.client.read_resource, "typewriter://drafts/gone")


def test_the_draft_that_was_used_longest_ago_is_forgotten():
    drafts, made = _Drafts(), draft(PAY)
    first, second, *_ = (drafts.add(made) for _ in range(_MOST_DRAFTS))
    assert drafts[first] is made
    drafts.add(made)
    assert drafts[first] is made
    with pytest.raises(TypewriterError, match="Draft the request again"):
        drafts[second]


@pytest.mark.parametrize(
    ("absent", "options", "said"), [("mcp", [], "typewriter-drafts[mcp]"), ("", ["--locale=xx_QQ"], "xx_QQ")]
)
def test_a_server_that_cannot_start_says_why(monkeypatch, capsys, absent, options, said):
    monkeypatch.setitem(sys.modules, absent, None)
    with pytest.raises(SystemExit, match="2"):
        main(["mcp", *options])
    out, err = capsys.readouterr()
    assert (out, said in err) == ("", True)
