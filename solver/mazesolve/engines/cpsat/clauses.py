"""A Boolean model that CP-SAT reads in one piece.

`CpModel` takes a Python object for each literal and a call for each clause, which for a deal costs
more than solving it does. So this writes the model in CP-SAT's own text format.
"""

from collections.abc import Iterable

from ortools.sat.python.cp_model import CpModel

Boolean = int  # the number of a variable, or `~number` for its negation, as CP-SAT stores them
FALSE: Boolean = 0


class Clauses:
    def __init__(self) -> None:
        self._variables = 1
        self._lines: list[str] = []
        self.any_of(~FALSE)

    def booleans(self, count: int) -> range:
        """So many new variables."""
        self._variables += count
        return range(self._variables - count, self._variables)

    def any_of(self, *literals: Boolean) -> None:
        self._lines.append(f"constraints {{ bool_or {{ literals: {[*literals]} }} }}")

    def all_of(self, literals: Iterable[Boolean]) -> None:
        self._lines.append(f"constraints {{ bool_and {{ literals: {[*literals]} }} }}")

    def one_of(self, *literals: Boolean) -> None:
        self._lines.append(f"constraints {{ exactly_one {{ literals: {[*literals]} }} }}")

    def at_most_one_of(self, *literals: Boolean) -> None:
        self._lines.append(f"constraints {{ at_most_one {{ literals: {[*literals]} }} }}")

    def exactly(self, count: int, variables: list[Boolean]) -> None:
        terms = f"vars: {variables} coeffs: {[1] * len(variables)}"
        self._lines.append(f"constraints {{ linear {{ {terms} domain: [{count}, {count}] }} }}")

    def try_first(self, literals: Iterable[Boolean]) -> None:
        """The solver tries to make these true, in this order."""
        order = f"variables: {[*literals]} domain_reduction_strategy: SELECT_MAX_VALUE"
        self._lines.append(f"search_strategy {{ {order} }}")

    def model(self) -> CpModel:
        model = CpModel()
        variables = "variables { domain: [0, 1] }" * self._variables
        if not model.proto.parse_text_format(variables + "".join(self._lines)):
            raise AssertionError("CP-SAT cannot read the model")
        return model
