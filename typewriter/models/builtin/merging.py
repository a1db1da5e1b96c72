"""Lay a later text's facts over an earlier one's."""

from typewriter.mentions.corrections import signals
from typewriter.mentions.scan import scan
from typewriter.models.builtin.facts import Facts, Row
from typewriter.models.builtin.slots import stem
from typewriter.values.folding import bare


def merge(earlier: Facts, later: Facts, later_text: str) -> Facts:
    header = earlier.header | later.header
    for path, facts in earlier.header.items():
        # A doubtful word in a request that only points at an email does not beat what the email says plainly.
        if facts[0].sure and not header[path][0].sure:
            header[path] = [fact._replace(sure=False) for fact in facts]
    tables = earlier.tables | later.tables
    for path in earlier.tables.keys() & later.tables.keys():
        said = {found.meaning for found in signals().find(scan(later_text).tokens)}
        tables[path] = _merge_rows(earlier.tables[path], later.tables[path], said)
    settled = earlier.header.keys() | earlier.tables.keys()
    nearly = (earlier.nearly - later.header.keys()) | (later.nearly - settled)
    return Facts(header, tables, nearly)


def _merge_rows(earlier: list[Row], later: list[Row], said: set[str]) -> list[Row]:
    rows = [dict(row) for row in earlier]
    wordings = [_wording(row) for row in earlier]
    touched, new = [], []
    for row in later:
        wording = _wording(row)
        shared = [len(wording & other) / len(wording) if wording else len(earlier) == 1 for other in wordings]
        if max(shared) > 0.5:
            twin = shared.index(max(shared))
            # The earlier text has the fuller name of the goods; the later one has the figures.
            rows[twin] |= {
                path: fact for path, fact in row.items() if not (fact.names_item and wordings[twin])
            }
            touched.append(twin)
        elif wording:
            new.append(row)
        else:
            rows = [{path: fact._replace(sure=False) for path, fact in old.items()} for old in rows]
    if "restrictions" in said and touched:
        return [rows[at] for at in sorted(set(touched))] + new
    return rows + new if touched or "additions" in said or not new else new


def _wording(row: Row) -> set[str]:
    return {stem(word) for fact in row.values() if fact.names_item for word in bare(fact.quote.text).split()}
