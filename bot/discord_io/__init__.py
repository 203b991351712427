"""Where cards and orders meet Discord: components, messages, the dispatcher that runs a command, and live boards."""
