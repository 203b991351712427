"""What someone asks for, as data. A slash command makes an order; a button or a menu carries one."""
