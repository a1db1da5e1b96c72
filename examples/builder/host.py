"""What your application already knows: its users, its firm, its suppliers and items. All are stand-ins."""

from collections.abc import Sequence
from dataclasses import dataclass

from typewriter import Catalogue, Company, Lookup, Typewriter

from .store import Store


@dataclass(frozen=True)
class User:
    id: str
    name: str
    locale: str

    @property
    def language(self) -> str:
        return self.locale.partition("_")[0]


USERS = {
    "mina": User("mina", "Mina Roth", "en_GB"),
    "dale": User("dale", "Dale Ortiz", "en_US"),
    "mai": User("mai", "Trần Thị Mai", "vi_VN"),
}


def name_of(user_id: str) -> str:
    """A stored document outlives its users, so one who has gone is shown by id."""
    return USERS[user_id].name if user_id in USERS else user_id


def catalogue() -> Catalogue:
    """The shipped types, with our own purchase order: it has a field that no model may fill."""
    shipped = Catalogue.builtin()
    order = shipped["purchase_order"].json_schema
    fields = order["properties"]
    supplier_id = {"type": "string", "title": "Supplier ID", "x-label": {"vi": "Mã NCC"}, "x-host": True}
    order["properties"] = {"supplier": fields["supplier"], "supplier_id": supplier_id, **fields}
    return shipped | Catalogue.load({"purchase_order": order})


def defaults_for(user: User) -> dict[str, object]:
    """Each is used only where the type declares it and the request leaves it unstated."""
    return {"currency": "VND", "requested_by": user.name}


def lists_our_items(catalogue: Catalogue, doc_type: str) -> bool:
    """An order's rows are our items. An expense claim's are not, and have no item code."""
    rows = catalogue[doc_type].json_schema["properties"].get("lines", {}).get("items", {})
    return "item_code" in rows.get("properties", {})


def with_master_data(
    writer: Typewriter, store: Store, doc_type: str | None, one_offs: Sequence[str]
) -> Typewriter:
    """The writer for one type, or for any, with our firm, suppliers and items as they are now.

    A one-off is a name that an author kept as typed. For that draft, it is a record with nothing to fill.
    """
    kept = [{"name": name} for name in one_offs]
    suppliers = Lookup(
        [*store.master_data("suppliers"), *kept],
        fields=["/supplier", "/payee"],
        fills={"supplier_id": "code", "supplier_address": "address", "bank_account": "account"},
    )
    items = Lookup(
        [*store.master_data("items"), *kept], fields=["/lines/*/description"], fills={"item_code": "code"}
    )
    return Typewriter(
        writer.model,
        fallback=writer.fallback,
        judge=writer.judge,
        catalogue=writer.catalogue,
        cutoff=writer.cutoff,
        company=next((Company(**row) for row in store.master_data("company")), None),
        lookups=[suppliers, items]
        if not doc_type or lists_our_items(writer.catalogue, doc_type)
        else [suppliers],
    )
