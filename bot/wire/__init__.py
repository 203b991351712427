"""Where cards and orders meet Discord: components, messages, the desk that runs a command, and live boards."""
