"""What a person does with their games, without a browser."""

from base64 import b64encode


def many(count):
    return "".join(f'[Event "Round {number}"] 1. 11-15 *\n' for number in range(count))


def send_file(page, data, name="file", size=100):
    for offset in range(0, len(data) or 1, size):
        page.send("file", name=name, size=len(data), offset=offset, data=b64encode(data[offset:][:size]).decode())
    return page


def upload(page, data, name="file"):
    return send_file(page, data, name).wait(1)


def titles(page):
    return [row["title"] for row in page.view["rows"]]


def said(page):
    return page.view["reports"][-1]["text"]


def backup_of(page):
    return page.go("#games").send("back_up").wait(1).download.encode()


def link(page, name="to_play"):
    links = page.send("share").view["dialog"]["links"]
    page.send("close")
    return next(each["address"] for each in links if each["name"] == name)
