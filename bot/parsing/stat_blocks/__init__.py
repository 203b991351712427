"""Finding the profile in a pasted entry.

`tokens` splits the text into labels, cells and words. `rows` gathers those into rows and pairs, with `alignment`
deciding which cell is under which label, and `roles` reading each row's name. `choosing` picks the ones that make up
the character's own profile.
"""
