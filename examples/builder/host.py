"""What your application already knows: who is logged in, its currency, its suppliers. All are stand-ins."""

from dataclasses import dataclass

from typewriter import Catalogue, Draft, Typewriter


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
SUPPLIERS = {"Orla Timber": "S-0017", "Holt Plastics": "S-0042", "Công ty Minh Phát": "S-0108"}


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


def with_supplier_id(writer: Typewriter, draft: Draft) -> Draft:
    """Look the id up after every change, so that a new supplier never keeps the old one's."""
    if not draft.doc_type or "supplier_id" not in writer.catalogue[draft.doc_type].json_schema["properties"]:
        return draft
    named = str(draft.payload.get("supplier", "")).casefold()
    known = next((code for name, code in SUPPLIERS.items() if name.casefold() == named), None)
    return draft if draft.payload.get("supplier_id") == known else writer.edit(draft, {"/supplier_id": known})
