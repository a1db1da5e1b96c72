from typewriter.guards.chain import guard
from typewriter.text.evidence import Evidence


def posted(payload, doc_type, locale, today, language):
    """What the guards make of a person's own values."""
    return guard(payload, doc_type, Evidence.of("", (), today, locale, language), sources={}, keep_rows=True)
