"""The expressions of business rules: CEL, with fractional arithmetic, local times and bounded work."""

from turnout.catalog.expressions.expression import Expression, compile_expression
from turnout.catalog.expressions.functions import ExpressionError

__all__ = ["Expression", "ExpressionError", "compile_expression"]
