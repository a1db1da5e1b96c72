"""A document type as the tagger sees it: a list of slots, each with traits that other types share."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import product

from typewriter.catalogue import Catalogue
from typewriter.catalogue.cue_index import cue_index
from typewriter.catalogue.pricing import pricing_of
from typewriter.catalogue.types import DocType, Field, Kind
from typewriter.guards.own_company import is_the_other_party
from typewriter.languages import stem, vocabulary
from typewriter.languages.folding import unaccented
from typewriter.languages.phrases import WORD, Phrases
from typewriter.text.text import Text

Option = str | int | Decimal | bool

# "To" and "from" mean the same before a place, a person, an account and a date.
_DIRECTIONS = dict.fromkeys(["destination", "recipient", "payee", "buyer", "end"], "towards")
_DIRECTIONS |= dict.fromkeys(["origin", "payer", "seller", "start"], "away")


class OnlyRow(str):
    """The step of a path that leads into a list which is given one row, such as a line's taxes."""


@dataclass(frozen=True, slots=True)
class Slot:
    path: tuple[str, ...]
    field: Field
    table: tuple[str, ...] | None  # the path of the table that it is a column of
    traits: tuple[str, ...]  # from the most general to the most particular
    sort: str  # how it is known to the slot that follows it
    once: bool  # whether a text states it at most once


class Slots:
    def __init__(self, doc_type: DocType) -> None:
        self.all, self.title = tuple(_slots(doc_type)), doc_type.label
        self.doc_type = doc_type
        self.is_learned = doc_type.id in Catalogue.builtin()  # It has had sentences of its own.
        numbered = [(number, slot.field) for number, slot in enumerate(self.all)]
        header = [field for field in doc_type.fields.values() if field.draftable and not field.fields]
        notes = (one for one in doc_type.leaves() if _takes_notes(*one))
        parents, note = next(notes, ((), None))
        self.note = _path(parents, note) if note else None
        self.note_cues = Phrases((cue, None) for cue in (note.cues if note else ()))
        self.currency = next(((field.name,) for field in header if field.kind is Kind.CURRENCY), None)
        self.other_parties = {field for field in header if is_the_other_party(field, doc_type)}
        self.tables = {
            path: table
            for path, table in map(_table_of, (one for one, _ in doc_type.leaves()))
            if path and table
        }
        self.table_names = Phrases((cue, path) for path, table in self.tables.items() for cue in table.cues)
        self.main_table = min(self.tables, key=lambda path: self.tables[path].is_side_table, default=None)
        self.has_lists = any(field.repeated for _, field in numbered)
        self.twins = set(self._twins())
        self.index = cue_index(doc_type)
        self.numbers = {field: number for number, field in numbered}
        self.pricing = pricing_of(doc_type)
        # A row's own rate is tagged as the document's is, and `terms.py` then says whose it is.
        self.tagged_as = {self.numbers[own]: self.numbers[one] for own, one in self.pricing.general.items()}
        self.taxes = {self.numbers[one] for one in (self.pricing.tax, self.pricing.exemption) if one}
        self.terms = {*self.tagged_as.values(), *(at for at in self.taxes if self.all[at].table)}
        self.seldom = {
            number: slot
            for number, slot in enumerate(self.all)
            if slot.field.needs_cue or number in self.tagged_as
        }
        self.leads = Phrases(
            (phrase, number)
            for number, slot in self.seldom.items()
            for role in slot.field.roles
            for phrase in vocabulary("openings").words(f"leads.{role}")
        )
        self.title_words = set(WORD.findall(unaccented(" ".join(doc_type.names))))
        self.has_a_bank = any("bank" in field.roles for _, field in numbered)
        self.initials = set(_initials(doc_type))
        self.choices = Phrases(
            (cue, (number, value)) for number, field in numbered for cue, value in _choice_cues(field)
        )
        codes = [(number, field) for number, field in numbered if field.kind is Kind.IDENTIFIER]
        self.code_prefixes = {(unaccented(cue), number) for number, field in codes for cue in field.cues}
        self.own_numbers = [number for number, field in codes if "own" in field.roles]
        self.code_prefixes.update(product(self.initials, self.own_numbers))
        # A mention is one token, however many words it has: "8.5%".
        self.figure_choices: dict[str, list[tuple[int, Option]]] = {}
        for number, field in numbered:
            for cue, value in _choice_cues(field):
                self.figure_choices.setdefault(unaccented(cue), []).append((number, value))
        # Single words of a field's cues and description hint at it too, in whatever form they are inflected.
        # Those that describe the whole type hint at no field in particular, and are no one's name.
        self.topic = set(
            map(stem, WORD.findall(unaccented(" ".join([*doc_type.labels.values(), doc_type.description]))))
        )
        self.hints: dict[str, set[int]] = {}
        for number, field in numbered:
            described = (
                word for word in WORD.findall(unaccented(field.description)) if stem(word) not in self.topic
            )
            for word in (*WORD.findall(unaccented(" ".join(field.cues))), *described):
                if len(word) > 2:
                    self.hints.setdefault(stem(word), set()).add(number)
        # A word in most fields' descriptions is their writer's habit.
        self.hints = {word: own for word, own in self.hints.items() if len(own) <= max(len(self.all) / 2, 3)}

    def paths_of(self, *kinds: Kind) -> set[tuple[str, ...]]:
        """The paths of the slots of these kinds."""
        return {slot.path for slot in self.all if slot.field.kind in kinds}

    def _twins(self) -> Iterator[int]:
        """The columns of other tables that could take a cell of the main one."""
        main = {(slot.field.kind, slot.field.roles) for slot in self.all if slot.table == self.main_table}
        for number, slot in enumerate(self.all):
            if slot.table and slot.table != self.main_table:
                is_aside = self.tables[slot.table].is_side_table
                if is_aside or (slot.field.kind, slot.field.roles) in main:
                    yield number

    def cues_in(self, text: Text) -> list[tuple[int, int, int]]:
        """Each cue of a slot: its start, its end and the slot's number."""
        found = text.find_cues(self.index.fields, self.numbers)
        numbered = ((start, end, self.numbers[field]) for start, end, field in found)
        return list(dict.fromkeys((start, end, self.tagged_as.get(at, at)) for start, end, at in numbered))


@lru_cache(maxsize=512)
def slots_of(doc_type: DocType) -> Slots:
    return Slots(doc_type)


def _initials(doc_type: DocType) -> Iterator[str]:
    """The letters that a document's own number may open with: "po", "pnk", "quo"."""
    for name in doc_type.names:
        words = [word for word in WORD.findall(unaccented(name)) if word.isalpha()]
        if len(words) == 1:
            yield from (words[0], words[0][:3])
        else:
            yield "".join(word[0] for word in words)


def _choice_cues(field: Field) -> Iterator[tuple[str, Option]]:
    if field.kind is Kind.BOOLEAN:
        yield from ((cue, True) for cue in field.cues)
    else:
        yield from ((cue, choice.value) for choice in field.choices for cue in choice.cues)


def _slots(doc_type: DocType) -> Iterator[Slot]:
    tagged = [(parents, field) for parents, field in doc_type.leaves() if _is_tagged(parents, field)]
    of_a_kind = Counter(
        (_table_path(parents), field.kind) for parents, field in tagged if not field.needs_cue
    )
    terms = pricing_of(doc_type).general.values()
    required = _usually_required(doc_type)
    is_plain = not doc_type.root.like and doc_type.id not in Catalogue.builtin()
    for parents, field in tagged:
        name = field.like or field.name
        table = _table_path(parents)
        kind = f"row-{field.kind}" if table else field.kind.value
        traits = [
            "any",
            field.kind.value,
            "words" if field.kind in (Kind.NAME, Kind.TEXT) else "figure",
            *([kind] if table else []),
            *([f"sole-{kind}"] if of_a_kind[table, field.kind] == 1 and not field.needs_cue else []),
            *(["cued", f"cued-{kind}"] if field.needs_cue else []),
            *([f"required-{kind}"] if field in required else []),
            *(f"{kind}:{role}" for role in field.roles),
            # People write otherwise to a plain schema than in an office: a lone date is seldom a start there.
            *(f"plain-{trait}" for trait in (kind, *(f"{kind}:{role}" for role in field.roles)) if is_plain),
            *_direction(field, [other for _, other in tagged]),
            f"{kind}/{name}",
            f"{doc_type.root.like or doc_type.id}/{name}",
        ]
        path = _path(parents, field)
        once = table is None and not field.repeated and field not in terms
        yield Slot(path, field, table, tuple(traits), ":".join([kind, *field.roles[-1:]]), once)


def _usually_required(doc_type: DocType) -> set[Field]:
    """The fields that a request is sure to state. The nearest shipped type knows better than an ERP does."""
    shipped = Catalogue.builtin()[doc_type.root.like].leaves() if doc_type.root.like else ()
    usual = {(bool(parents), field.name) for parents, field in shipped if field.required}
    return {
        field
        for parents, field in doc_type.leaves()
        if ((bool(_table_path(parents)), field.like) in usual if usual and field.like else field.required)
    }


def _direction(field: Field, fields: list[Field]) -> list[str]:
    """The traits "towards" and "away". Of two fields with the same choices, one is the other's source."""
    own = sorted({_DIRECTIONS[role] for role in field.roles if role in _DIRECTIONS})
    if own or not field.choices:
        return own
    values = [choice.value for choice in field.choices]
    twins = (other for other in fields if [choice.value for choice in other.choices] == values)
    return ["away"] if any("destination" in other.roles for other in twins) else []


def _is_tagged(parents: tuple[Field, ...], field: Field) -> bool:
    """Whether the tagger fills it. The currency and the note have rules."""
    return (
        all(member.draftable for member in (*parents, field))
        and field.kind is not Kind.CURRENCY
        and "note" not in field.roles
    )


def _takes_notes(parents: tuple[Field, ...], field: Field) -> bool:
    return (
        "note" in field.roles and not _table_path(parents) and all(one.draftable for one in (*parents, field))
    )


def _table_path(parents: tuple[Field, ...]) -> tuple[str, ...] | None:
    return _table_of(parents)[0]


def _table_of(parents: tuple[Field, ...]) -> tuple[tuple[str, ...] | None, Field | None]:
    """The outermost list around a field that a text may give several rows, and its path."""
    for depth, parent in enumerate(parents):
        if parent.kind is Kind.TABLE and not parent.has_one_row:
            return _path(parents[:depth], parent), parent
    return None, None


def _path(parents: tuple[Field, ...], field: Field) -> tuple[str, ...]:
    """The steps to a field, without the number of its row in its own table."""
    own = _table_of(parents)[1]
    steps = (
        (one.name, OnlyRow(0)) if one.kind is Kind.TABLE and one is not own else (one.name,)
        for one in parents
    )
    return (*(step for some in steps for step in some), field.name)
