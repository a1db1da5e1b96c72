import pytest

from typewriter import Draft, draft, draft_many, preview


@pytest.mark.parametrize(
    ("text", "locale", "language"),
    [
        ("", "vi_VN", "vi"),
        ("Orla 2.000.000", "vi-VN", "vi"),
        ("", None, "en"),
        ("", "de_DE", "en"),
        ("2.000.000 for Orla", "vi_VN", "en"),
        ("2,000,000 cho Orla", "en_US", "vi"),
    ],
)
def test_the_locale_gives_the_language_only_where_the_words_show_none(text, locale, language):
    made = Draft.from_json(draft(text, doc_type="payment_request", locale=locale).to_json())
    label = {"en": "payment request", "vi": "đề nghị thanh toán"}[language]
    assert label in made.message.lower()
    assert label in preview(made).text.splitlines()[0].lower()


def test_a_failed_draft_follows_the_locale_too():
    [english], [vietnamese] = (draft_many(["1" * 50_001], locale=locale) for locale in ("en_US", "vi_VN"))
    assert english.message.startswith("Nothing was drafted")
    assert (vietnamese.status, "Nothing was drafted" in vietnamese.message) == ("failed", False)
