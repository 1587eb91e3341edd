"""What several players on one device do, without a browser."""

from fake_page import FakePage


def act(page, kind, /, **fields):
    return page.tell(kind, screen="players", **fields).wait(0.1)


def names(page):
    return [name for _, name in page.players["names"]]


def key_of(page, name):
    return next(key for key, each in page.players["names"] if each == name)


def asked(page):
    return page.players["dialog"] or {}


def add(page, *typed):
    return act(act(page, "add"), "named", names=typed)


def reply(page, label):
    button = next(each for each in asked(page)["answers"] if each["label"] == label)
    return act(page, button["message"], **button["fields"]).wait(1)


def restarted(page, address=""):
    """The tab as it starts again after Python has asked for a switch."""
    page.tabs.remove(page)
    to = page.switch
    return page.new_tab(to["address"] or address, player=to["to"], arrival="switch" if to["address"] else "reload")


def switch(page, name):
    return restarted(act(page, "switch", key=key_of(page, name)).wait(4))


def family(*others):
    """Anna, who has played 11-15 at one board with a friend, and others who have not begun."""
    page = add(FakePage().new_game(opponent="friend").click(11, 15), "Anna", others[0])
    for name in others[1:]:
        add(page, name)
    return act(page, "close", kind="list")


def games_by_name(page):
    """Each player's games, as their moves."""
    stores = {name: page.databases.get(key, {}) for key, name in page.players["names"]}
    return {name: sorted(game["moves"] for game in each.get("games", {}).values()) for name, each in stores.items()}
