"""What mends: first aid, operations and their odds, care and magic."""
