"""The rules in action. Each function takes a `Play`, and adds to it the events that follow."""
