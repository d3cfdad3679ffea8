"""The rate of a challenge: three dice with two signs between them."""

from __future__ import annotations

import operator
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

DIE = range(1, 7)
RATE_FOR_ONE = Fraction(5)

_FORMULA = re.compile(r"[1-6][-+*/][1-6][-+*/][1-6]")
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


@dataclass(frozen=True)
class Rate:
    """`result` is what the formula comes to, sign and all; `value` is the rate that applies."""

    formula: str
    result: Fraction
    value: Fraction

    def __str__(self) -> str:
        worked_out = f"{self.formula} = {_number_text(self.result)}"
        if self.value == self.result:
            return worked_out
        return f"{worked_out} → {_number_text(self.value)}"

    def applied(self, sign: str, lead: int, answer: int) -> tuple[int, int]:
        """Return the lead's and the answer's numbers after a challenge, rounded down."""
        top, bottom = self.value.as_integer_ratio()
        if sign == "+":
            return lead, answer + top // bottom
        if sign == "*":
            return lead, answer * top // bottom
        if sign == "-":
            return (lead * bottom - top) // bottom, answer
        return lead * bottom // top, answer


@cache
def rate_of(formula: str) -> Rate:
    """Work out a formula such as `2-5+4` from left to right; ValueError if it is not one."""
    if not _FORMULA.fullmatch(formula):
        raise ValueError("a rate is three numbers from 1 to 6 with two signs, such as 2-5+4")
    result = Fraction(formula[0])
    for sign, number in zip(formula[1::2], formula[2::2]):
        result = _OPERATIONS[sign](result, int(number))
    return Rate(formula, result, RATE_FOR_ONE if abs(result) == 1 else abs(result))


def _number_text(number: Fraction) -> str:
    """Write a number exactly: 3.4 where two decimals are enough, and 10/3 where they are not."""
    return f"{float(number):g}" if (number * 100).denominator == 1 else str(number)
