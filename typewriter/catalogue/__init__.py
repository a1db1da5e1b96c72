"""Document types, loaded from JSON Schema and pydantic."""

from typewriter.catalogue.catalogue import Catalogue

__all__ = ["Catalogue"]
