"""LP and MPS files, by OR-Tools' exporter, with a check that they say what the program does."""

from collections.abc import Iterator
from math import isclose
from typing import Any

from ...core.errors import RummiError, brief

FILE_DIGITS = 6  # the exporter rounds to so many


def exported(model: Any, suffix: str) -> str:
    proto = model.export_to_proto()
    if proto.general_constraint:
        raise RummiError("a file cannot hold a constraint of add_enforced; write it as a linear one")
    for name, numbers in _numbers(proto):
        for number in numbers:
            if not isclose(float(f"{number:.{FILE_DIGITS}g}"), number, rel_tol=1e-12):
                fault = f"a file keeps {FILE_DIGITS} digits, which would change {number:.12g} in {brief(name)}"
                raise RummiError(f"{fault}; round it, or scale it to a whole number")
    text: str = model.export_to_lp_string() if suffix == ".lp" else model.export_to_mps_string()
    return text


def _numbers(proto: Any) -> Iterator[tuple[str, set[float]]]:
    yield "the objective", {proto.objective_offset, *(variable.objective_coefficient for variable in proto.variable)}
    yield from ((variable.name, {variable.lower_bound, variable.upper_bound}) for variable in proto.variable)
    yield from ((row.name, {row.lower_bound, row.upper_bound, *row.coefficient}) for row in proto.constraint)
