import json

import pytest

from typewriter import Catalogue


@pytest.fixture(scope="session")
def load():
    """Loads a type, `form`, that has these fields."""

    def load(fields, **keywords):
        return Catalogue.load({"form": {"type": "object", "properties": fields, **keywords}})["form"]

    return load


@pytest.fixture
def write(tmp_path):
    """Writes a schema under a temporary folder, and gives its path."""

    def write(name, schema):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(schema if isinstance(schema, bytes) else json.dumps(schema).encode())
        return path

    return write
