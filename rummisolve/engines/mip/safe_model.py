"""OR-Tools' model, with variables that know their model. Its own crash Python once their model is gone."""

from typing import Any

from ortools.linear_solver.python import model_builder


class Variable(model_builder.Variable):  # type: ignore[misc]
    """It keeps its model's data alive."""

    data: Any


class Model(model_builder.Model):  # type: ignore[misc]
    """It has one object for each variable, so that one of another model is known without touching it."""

    def __init__(self) -> None:
        super().__init__()
        self._own: dict[int, Any] = {}

    def new_var(self, lb: float, ub: float, is_integer: bool, name: str | None) -> Any:
        return self._adopt(Variable(self.helper, lb, ub, is_integer, name or ""))

    def new_var_series(self, *arguments: Any, **options: Any) -> Any:
        return super().new_var_series(*arguments, **options).map(lambda variable: self.var_from_index(variable.index))

    def var_from_index(self, index: int) -> Any:
        return self._own[index] if index in self._own else self._adopt(Variable(self.helper, index))

    def owns(self, variable: Any) -> bool:
        return self._own.get(variable.index) is variable

    def _adopt(self, variable: Variable) -> Variable:
        variable.data, self._own[variable.index] = self.helper, variable
        return variable
