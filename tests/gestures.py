"""What takes the game master several taps, as the commands that the page sends."""


class Gestures:
    """For a client with `do`."""

    def place(self, model_id, x, y, facing=0):
        self.do("move_to", id=model_id, x=x, y=y)
        self.do("face", id=model_id, facing=facing)

    def infect(self, hero, tokens=1):
        for _ in range(tokens):
            self.do("adjust", id=hero, counter="tokens", by=1)
