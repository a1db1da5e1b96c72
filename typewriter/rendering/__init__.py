"""The preview: one layout of a reviewed payload, drawn as text and as a page."""
