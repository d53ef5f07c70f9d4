"""The camera's side of the server: its feed, its status, and the link between the table and the game."""
