"""Finding a button in the state by the command that it carries."""


def buttons_of(card):
    """Each with its row's text, which is None for the card's own."""
    return [(part.get("text"), button) for part in (card, *card["rows"]) for button in part["buttons"]]


def matches(button, wanted):
    return not button["disabled"] and wanted.items() <= button["command"].items()


def offered(cards, wanted):
    return next((b["command"] for card in cards for _, b in buttons_of(card) if matches(b, wanted)), None)
