"""Load a user's own types: from a file, a folder, a dict of id to schema, or a pydantic class."""

import os
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from typewriter.catalogue.conversion import build_field, build_type, distinct
from typewriter.catalogue.cross_checks import check_cross_checks
from typewriter.catalogue.documents import (
    SchemaDocument,
    SchemaDocuments,
    SchemaLocation,
    document_of,
    is_file,
)
from typewriter.catalogue.enrichment import enrich_fields
from typewriter.catalogue.json_values import Schema
from typewriter.catalogue.lexicon import humanised, split
from typewriter.catalogue.normalise import check_size, normalise_schema
from typewriter.catalogue.resolver import Resolver
from typewriter.catalogue.types import DocType, Field, SchemaSource
from typewriter.errors import SchemaError

_SHAPES = frozenset({"type", "properties", "$ref", "allOf", "anyOf", "oneOf"})


def load_source(source: SchemaSource) -> list[DocType]:
    """The document types in one source."""
    if isinstance(source, Mapping):
        return _from_mapping(source)
    if isinstance(source, str | os.PathLike):
        return _from_path(source)
    return [_from_class(source)]


def _from_mapping(schemas: Mapping[str, object]) -> list[DocType]:
    if _is_a_schema(schemas):
        raise SchemaError('A schema needs an id: pass {"my_type": schema}, not the schema alone.')
    documents, found = SchemaDocuments(), {}
    for type_id, schema in schemas.items():
        if not isinstance(type_id, str) or not type_id.strip() or not type_id.isprintable():
            raise SchemaError(f"The id of a type must be a name, not {type_id!r:.80}.")
        found[type_id] = document_of(type_id, schema)
        documents.add(found[type_id], type_id, f"{type_id}.json", f"./{type_id}.json")
    return _types_among(list(found.items()), documents)


def _is_a_schema(given: Mapping[str, object]) -> bool:
    """Whether a mapping is one schema, rather than ids to schemas with one id called "properties"."""
    fields = given.get("properties")
    has_fields = isinstance(fields, Mapping) and not _SHAPES & fields.keys()
    return has_fields or any(isinstance(given.get(key), str) for key in ("type", "$schema", "title"))


def _from_path(source: str | os.PathLike[str]) -> list[DocType]:
    path, documents = Path(source), SchemaDocuments()
    if is_file(path):
        document = documents.read(path)
        return [_doc_type(_id_of(path), Resolver(documents).resolve(document), SchemaLocation(document.name))]
    files = sorted(_schema_files(path)) if source and os.path.isdir(path) else []  # noqa: PTH112  Path.is_dir can raise.
    if not files:
        raise SchemaError(
            f"{str(source)!r:.300} is neither a schema file nor a folder with .json files in it."
        )
    return _types_among([(_id_of(file), documents.read(file)) for file in files], documents)


def _id_of(path: Path) -> str:
    """A file's type id: its stem in NFC, since some disks store a letter apart from its diacritics."""
    return unicodedata.normalize("NFC", path.stem)


def _schema_files(folder: Path) -> Iterator[Path]:
    """The `.json` files under a folder, without the hidden ones of editors and operating systems."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in names:
            if name.lower().endswith(".json") and not name.startswith("."):
                yield Path(parent, name)


def _types_among(found: list[tuple[str, SchemaDocument]], documents: SchemaDocuments) -> list[DocType]:
    """A type for each document, except those that only hold definitions for the others."""
    schemas = [
        (type_id, document, Resolver(documents).resolve(document))
        for type_id, document in found
        if not _only_defines(document.content)
    ]
    types: dict[str, DocType] = {}
    homes: dict[str, str] = {}
    for type_id, document, schema in schemas:
        if "properties" in schema or document not in documents.referred_to:
            if homes.setdefault(type_id, document.name) != document.name:
                raise SchemaLocation(document.name).error(
                    f"its id, {type_id!r}, is also that of {homes[type_id]}"
                )
            types[type_id] = _doc_type(type_id, schema, SchemaLocation(document.name))
    if found and not types:
        raise SchemaLocation(found[0][1].name).error(
            "it only holds definitions, and no document type came with it"
        )
    return list(types.values())


def _only_defines(content: object) -> bool:
    return (
        isinstance(content, dict)
        and bool({"$defs", "definitions"} & content.keys())
        and not _SHAPES & content.keys()
    )


def _from_class(source: object) -> DocType:
    from pydantic import BaseModel

    from typewriter.catalogue.classes import document_of_class, run_validators

    if not isinstance(source, type) or not issubclass(source, BaseModel) or source is BaseModel:
        given = f"the class {source.__name__}" if isinstance(source, type) else f"a {type(source).__name__}"
        raise SchemaError(
            f"A source is a file, a folder, a dict of id to schema or a pydantic class, not {given}."
        )
    document = document_of_class(source)
    schema = Resolver(SchemaDocuments()).resolve(document)
    doc_type = _doc_type("_".join(split(source.__name__)), schema, SchemaLocation(document.name))
    return replace(doc_type, validate=partial(run_validators, source, doc_type.json_schema))


def _doc_type(type_id: str, resolved: Schema, place: SchemaLocation) -> DocType:
    schema = normalise_schema(resolved, place)
    title = humanised(schema.get("title") or type_id)
    document = build_field(type_id, {**schema, "title": title})
    check_size(document, place)
    document = enrich_fields(replace(document, schema=schema))
    check_cross_checks(document, place)
    doc_type = build_type(type_id, {**schema, "title": title}, partial(_built, document))
    return replace(doc_type, names=distinct([*doc_type.names, " ".join(split(type_id))]))


def _built(document: Field) -> Field:
    """Returns its argument. Unlike a lambda, a `partial` of it can be pickled."""
    return document
