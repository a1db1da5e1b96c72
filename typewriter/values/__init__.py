"""Numbers, currencies, dates and text folding. Nothing here knows of documents."""
