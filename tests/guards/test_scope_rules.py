"""The gate's rules alone. The learned weights take their verdict as a feature, and can hide a broken one."""

import pytest

from typewriter import Catalogue
from typewriter.scope.gate import decline_of, parse_turn
from typewriter.scope.rules import is_drafting
from typewriter.text.text import Text


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Approve PO-118", "approval"),
        ("Mark PO-118 as approved", "approval"),
        ("Mark PO-118 paid", "execution"),
        ("Mark the boxes fragile", None),
        ("Can you approve it?", "approval"),
        ("Is it late? Approve it", "approval"),
        ("Is it late? Post it", "execution"),
        ("Duyệt phiếu này chưa?", "question"),
        ("Phiếu này duyệt luôn cho anh Minh bên kho nhé em, mai anh ấy cần rồi", "approval"),
        ("Cái này ký luôn", "approval"),
        ("Cái này gửi luôn", "execution"),
        ("List the bonuses", "question"),
        ("Did we pay $300 or $350?", "question"),
        ("Phiếu này duyệt ngay 6/7", None),
        ("Cancel our old order PO-118", "execution"),
        ("Lương 5 triệu trả luôn", None),
        ("Transfer 40 cartons", None),
        ("Cancel order PO-118", "execution"),
        ("Enter the invoice in SAP", "execution"),
        ("Transfer 40 to Minh", "execution"),
        ("Lập phiếu chi thế nào?", "question"),
    ],
)
def test_the_rules_verdict(text, verdict):
    assert parse_turn(Text(text), Catalogue.builtin()).by_rule == verdict


@pytest.mark.parametrize(
    ("text", "drafting"),
    [
        ("Any chance of a purchase order for 40 desks", True),
        ("Any chance of a leave request for 3 August", True),
        ("Any chance of a purchase order", False),
        ("Could a purchase order be drawn up", True),
        ("Who wants a purchase order for 40 desks", False),
        ("Lập phiếu chi thế nào?", False),
    ],
)
def test_a_document_may_be_asked_for_without_a_verb(text, drafting):
    assert is_drafting(parse_turn(Text(text), Catalogue.builtin()).clauses) is drafting


def test_marking_as_approved_is_an_approval_with_a_pinned_type_too():
    assert decline_of(Text("Mark it as approved"), Catalogue.builtin(), pinned=True) == "approval"
