import pytest

from typewriter import Draft, draft, preview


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
