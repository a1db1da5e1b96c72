"""Each follow-up of follow_ups.txt changes what it names, and nothing else."""

from copy import deepcopy

import pytest

from tests.conversation.kit import HERE, assert_sound, codes, first, flat
from typewriter import Draft, revise


def cases():
    for line in (HERE / "follow_ups.txt").read_text("utf-8").splitlines():
        if line.startswith("@ "):
            start = line[2:]
        elif line and not line.startswith("#"):
            turns, expected = line.split(" => ")
            yield pytest.param(start, turns.split(" >> "), expected.split("; "), id=f"{start}: {turns}")


def after(draft, differences):
    payload = deepcopy(draft.payload) | {"doc_type": draft.doc_type}
    for difference in differences:
        if difference.startswith("+"):
            row = dict(cell.split("=") for cell in difference[1:].split(", "))
            payload.setdefault("lines", []).append(row)
        elif "=" in difference:
            path, value = difference.split("=")
            *steps, last = (int(step) if step.isdigit() else step for step in path.split("/"))
            holder = payload
            for step in steps:
                holder = holder[step]
            holder[last] = value or None
    payload["lines"] = list(filter(None, payload.get("lines", ())))
    return {path: str(value) for path, value in flat(payload).items() if value is not None}


@pytest.mark.parametrize(("start", "turns", "expected"), list(cases()))
def test_a_follow_up(start, turns, expected):
    draft = opening = first(start)
    for turn in turns:
        draft = revise(Draft.from_json(draft.to_json()), turn)
        assert_sound(draft)
    assert after(draft, []) == after(opening, expected), draft.message
    assert draft.decline == next((one[1:] for one in expected if one.startswith("!")), None), draft.message
    assert (("unclear_follow_up", "") in codes(draft)) == ("?" in expected), draft.message
    assert draft.check.kept or not opening.check.kept, draft.message
