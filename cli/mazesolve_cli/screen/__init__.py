"""Text for people. It fits 80 columns, and is clear without colour and in plain ASCII."""
