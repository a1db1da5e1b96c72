"""Set the known gaps of case files to what Builtin misses now. Run it after training; read the diff."""

import json
import sys
from pathlib import Path

from typewriter import Typewriter
from typewriter.evals import evaluate
from typewriter.models import Builtin


def rewrite(path: Path) -> int:
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]
    results = evaluate(path, typewriter=Typewriter(model=Builtin())).cases
    for case, result in zip(cases, results, strict=True):
        case.pop("known_gap", None)
        if result.faults:
            case["known_gap"] = [{"scorer": scorer, "why": why} for scorer, why in result.faults.items()]
    path.write_text("".join(json.dumps(case, ensure_ascii=False) + "\n" for case in cases), "utf-8")
    return sum("known_gap" in case for case in cases)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(f"{name}: {rewrite(Path(name))} cases with a known gap")
