"""First aid, operations, magic and care."""
