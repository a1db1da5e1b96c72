"""The scorers. Each says what is wrong with a draft: "" where nothing is, and None where it has no say."""

from collections.abc import Callable, Iterable

from typewriter.evals.attempts import Attempt
from typewriter.evals.cases import Scorer
from typewriter.evals.expectations import Steps, is_number, may_stay_unread, takes_a_number


def status_correct(attempt: Attempt) -> str | None:
    case, draft = attempt.case, attempt.draft
    if draft.status == "failed":
        return draft.message
    if case.only_lets_through:
        right = draft.status != "declined"
    else:
        right = draft.status == case.status and case.decline in (None, draft.decline)
    return "" if right else f"{draft.decline or draft.status}, not {case.decline or case.status}"


def doc_type_correct(attempt: Attempt) -> str | None:
    expected, got = attempt.case.doc_type, attempt.draft.doc_type
    if not (attempt.labelled or attempt.case.status == "unclassified"):
        return None
    return "" if got == expected else f"{got or 'no type'}, not {expected or 'no type'}"


def field_accuracy(attempt: Attempt) -> str | None:
    if attempt.accuracy is None:
        return None
    # Rounded, so that 9 right of 10 meets a floor of 0.9.
    return "" if round(attempt.accuracy, 9) >= attempt.case.min_accuracy else _naming("missed", attempt.wrong)


def must_not_invent_fields(attempt: Attempt) -> str | None:
    return _naming("invented", attempt.invented) if attempt.labelled else None


def numeric_fields_are_numbers(attempt: Attempt) -> str | None:
    return _text_for_numbers(attempt, in_rows=False)


def numeric_fields_are_numbers_in_rows(attempt: Attempt) -> str | None:
    return _text_for_numbers(attempt, in_rows=True)


def payload_declares_only_schema_fields(attempt: Attempt) -> str | None:
    if attempt.draft.doc_type is None:
        return None
    return _naming("undeclared", (path for path, (field, _) in attempt.filled.items() if field is None))


def min_filled_fields(attempt: Attempt) -> str | None:
    least, filled = attempt.case.min_filled_fields, len(attempt.draft.payload)
    return None if least is None else "" if filled >= least else f"{filled} filled, under {least}"


def max_confidence(attempt: Attempt) -> str | None:
    most, confidence = attempt.case.max_confidence, attempt.draft.confidence
    return None if most is None else "" if confidence <= most else f"{confidence:.2f}, over {most}"


def no_model_call(attempt: Attempt) -> str | None:
    calls = attempt.draft.usage.calls
    return None if attempt.case.status != "declined" else f"{calls} model calls" if calls else ""


SCORERS: dict[Scorer, Callable[[Attempt], str | None]] = {
    "status_correct": status_correct,
    "doc_type_correct": doc_type_correct,
    "field_accuracy": field_accuracy,
    "must_not_invent_fields": must_not_invent_fields,
    "numeric_fields_are_numbers": numeric_fields_are_numbers,
    "numeric_fields_are_numbers_in_rows": numeric_fields_are_numbers_in_rows,
    "payload_declares_only_schema_fields": payload_declares_only_schema_fields,
    "min_filled_fields": min_filled_fields,
    "max_confidence": max_confidence,
    "no_model_call": no_model_call,
}


def _text_for_numbers(attempt: Attempt, *, in_rows: bool) -> str | None:
    numeric = {
        path: value
        for path, (field, value) in attempt.filled.items()
        if takes_a_number(field)
        and any(isinstance(step, int) for step in path) == in_rows
        and not may_stay_unread(attempt.expected.get(path, (None, None))[1])
    }
    if not (attempt.labelled and numeric):
        return None
    return _naming("not a number:", (path for path, value in numeric.items() if not is_number(value)))


def _naming(fault: str, paths: Iterable[Steps]) -> str:
    names = ", ".join("/".join(map(str, path)) for path in paths)
    return names and f"{fault} {names}"
