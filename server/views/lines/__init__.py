"""What the panel lists in each phase: one line for each player, with the whole of it one tap deeper."""
