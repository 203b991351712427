"""A seeded player who presses what is offered, and the invariants that must hold whatever it presses."""
