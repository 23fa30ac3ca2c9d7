"""Reading and writing English and Arabic."""

from typing import Literal, TypeAlias

Language: TypeAlias = Literal["en", "ar"]
