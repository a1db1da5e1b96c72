"""Arithmetic that shows its working, with each figure as it was typed.

>>> net = (Term(Decimal(14), "14") * Term(Decimal(45), "$45") - Term(Decimal(30), "$30")) / Term.of(2)
>>> net.value, net.text
(Decimal('300'), '(14 × $45 − $30) ÷ 2')
"""

from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction

# Wide enough for any product of a few figures. A quotient is rounded later, to what its field can hold.
_CONTEXT = Context(prec=120)


@dataclass(frozen=True, slots=True)
class Term:
    """A number, and how it came about."""

    value: Decimal
    text: str
    is_a_sum: bool = False
    is_worked_out: bool = False

    @classmethod
    def of(cls, number: Decimal | int) -> "Term":
        """A number that the text implies, as "a dozen" does 12."""
        return cls(Decimal(number), f"{Decimal(number).normalize(_CONTEXT):f}")

    def __add__(self, other: "Term") -> "Term":
        return Term(_CONTEXT.add(self.value, other.value), f"{self.text} + {other.text}", True, True)

    def __sub__(self, other: "Term") -> "Term":
        return Term(_CONTEXT.subtract(self.value, other.value), f"{self.text} − {other._factor}", True, True)

    def __mul__(self, other: "Term") -> "Term":
        value = _CONTEXT.multiply(self.value, other.value)
        return Term(value, f"{self._factor} × {other._factor}", is_worked_out=True)

    def __truediv__(self, other: "Term") -> "Term":
        value = _CONTEXT.divide(self.value, other.value)
        return Term(value, f"{self._factor} ÷ {other._factor}", is_worked_out=True)

    def __neg__(self) -> "Term":
        return Term(self.value.copy_negate(), self.text)

    def share(self, fraction: Fraction) -> "Term":
        """A part or a multiple of it."""
        whole = self * Term.of(fraction.numerator) if fraction.numerator > 1 else self
        return whole / Term.of(fraction.denominator) if fraction.denominator > 1 else whole

    @property
    def _factor(self) -> str:
        return f"({self.text})" if self.is_a_sum else self.text


WHOLE = Term(Decimal(1), "100%")
