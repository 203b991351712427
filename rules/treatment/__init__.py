"""Operations: their modifiers, exact odds, and what each result does."""
