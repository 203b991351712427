"""The book's figures, as data: the treatment tables, the critical chart and armour."""

from rules.tables.treatment import Procedure

__all__ = ["Procedure"]
