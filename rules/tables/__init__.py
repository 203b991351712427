"""The book's tables, as data: treatment, criticals, armour and weapons."""

from rules.tables.treatment import Procedure

__all__ = ["Procedure"]
