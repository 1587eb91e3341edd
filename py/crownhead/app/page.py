"""The reply to the page, as it is put together."""

from crownhead.app.protocol import Notice, Option, Reply
from crownhead.text import say


class Page:
    def __init__(self) -> None:
        self.reply = Reply()

    def notify(self, text: str, screen: str = "") -> None:
        """Show a passing message, perhaps with a link to a screen."""
        link = Option(value=f"#{screen}", label=say(f"page.screen.{screen}")) if screen else None
        self.post(Notice(text=text, link=link) if link else Notice(text=text))

    def post(self, notice: Notice) -> None:
        self.reply.setdefault("notices", []).append(notice)

    def announce(self, text: str) -> None:
        self.reply.setdefault("announcements", []).append(text)
