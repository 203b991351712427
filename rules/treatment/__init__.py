"""The rules for healing: first aid, operations and their odds, care and magic."""
