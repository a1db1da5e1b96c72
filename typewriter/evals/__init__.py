"""The eval board: run labelled cases, and grade each by named scorers."""

from typewriter.evals.board import evaluate
from typewriter.evals.cases import CaseFileError
from typewriter.evals.report import Report

__all__ = ["CaseFileError", "Report", "evaluate"]
