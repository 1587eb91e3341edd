"""What the build writes into index.html, so that the page has something to show before Python is up."""

import json

from crownhead.app.host import Host
from crownhead.app.learn.page import guide_html
from crownhead.app.shell import Shell
from crownhead.coach.lessons import chapters
from crownhead.text import page_words


def fragments() -> dict[str, str]:
    """HTML by name. Each replaces the comment <!--name-->."""
    reply = Shell(Host(seed=0)).handle({"type": "hello", "state": {}, "address": "", "hidden": False})
    first = json.dumps({"shown": reply["shown"], "words": page_words()}, separators=(",", ":")).replace("<", "\\u003c")
    return {
        "first-view": f'<script type="application/json" id="first-view">{first}</script>',
        "guide": guide_html(chapters()),
    }
