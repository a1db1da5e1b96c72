"""The one reading of a payload that the preview shows and the save gate judges, so the two cannot differ."""

from typewriter.review.reviewing import Review, review

__all__ = ["Review", "review"]
