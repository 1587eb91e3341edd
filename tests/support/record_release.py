"""Use a built site as three people would, and save all that it stored. tests/data/released/README.md has the command.

The messages go straight to the site's own worker, and its own page stores what Python answers.
"""

import json
import sys
import time
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from playwright.sync_api import sync_playwright

from crownhead import Engine, Game
from sitebuild.hosting import Host, launch_options

# Ours have a fraction in their number, which is dropped before the page counts the answer.
LISTEN = """{
  let worker, sequence, count = 0;
  const waiting = new Map();
  window.errors = [];
  window.Worker = class extends Worker {
    constructor(...options) {
      super(...options);
      this.addEventListener("message", ({ data }) => {
        const { shown, screen, view } = data.reply ?? {};
        if (shown || view) window.shown = shown ?? [screen, view];
        if (data.kind === "error") errors.push(data.text);
        waiting.get(data.sequence)?.();
        if (data.sequence) data.sequence = Math.floor(data.sequence);
      });
    }
    postMessage(message) {
      if (message.kind === "message") [worker, sequence] = [this, Math.floor(message.sequence)];
      super.postMessage(message);
    }
  };
  window.tell = (message) => new Promise((done) => {
    const number = sequence + ++count / 1e6;
    waiting.set(number, done);
    worker.postMessage({ kind: "message", sequence: number, json: JSON.stringify(message) });
  });
}"""
DATABASE = """async (damaged) => {
  const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const [db, stores] = [await result(indexedDB.open("crownhead")), {}];
  for (const name of db.objectStoreNames) {
    const store = db.transaction(name, "readwrite").objectStore(name);
    if (damaged && name === "state") store.put(damaged, "guide");
    const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    stores[name] = Object.fromEntries(keys.map((key, index) => [key, values[index]]));
  }
  db.close();
  return stores;
}"""

CLUB = """[Event "Club night"] [Date "2026.03.14"] [Black "Müller"] [White "Ng"] [Result "1-0"] [GameType "21"]
1. 11-15 {The usual start.} 23-19 (1... 22-18 2. 15x22) 2. 8-11! 22-17 3. 4-8 1-0
[Event "Кубок"] [White "Иванов"] [Black "Петров"] [Result "1/2-1/2"] [GameType "25"] 1. c3-d4 f6-g5 2. b2-c3 1/2-1/2
[Event "Open"] [White "Okoro"] [Black "Smit"] [Result "0-2"] [GameType "20"] 1. 32-28 19-23 2. 28x19 14x23 0-2
"""
SHOTS = """[Event "Bait"] [Result "1-0"] [FEN "B:W13,K15,28:BK1,5,20"] 1. 5-9 {Give one.} 13x6 2. 1x19 1-0
[Event "Corner"] [Result "1-0"] [FEN "B:WK29:B18"] 1. 18-22 29-25 2. 22x29 1-0
[Event "Two for one"] [Result "1-0"] [FEN "B:WK15,K31:BK28,K32"] 1. 32-27 31x24 2. 28x10 1-0
"""
USUAL = {"opponent": "computer", "level": 1, "side": "first", "variant": "english", "ballot": "none", "clock": "none"}
USUAL |= {"flying_kings": False, "men_capture_backwards": False}


class Player:
    def __init__(self, browser, site, first_release):
        self.site, self.first_release = site, first_release
        context = browser.new_context(timezone_id="UTC", locale="en-GB")
        context.add_init_script(LISTEN)
        self.page = context.new_page()
        self.visit()

    def visit(self, address=""):
        self.page.goto("about:blank")
        self.page.goto(self.site.url + address)
        self.page.wait_for_selector("html[data-engine=ready]", state="attached", timeout=120_000)

    @property
    def view(self):
        return self.page.evaluate("shown[1]")

    @property
    def stores(self):
        return self.page.evaluate(DATABASE)

    @property
    def state(self):
        return self.stores["state"]

    def until(self, condition, seconds=60):
        end = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < end, self.view
            self.page.wait_for_timeout(50)

    def tell(self, kind, /, **fields):
        errors = self.page.evaluate("message => tell(message).then(() => errors.splice(0))", {"type": kind, **fields})
        assert not errors, errors[0]
        return self

    def send(self, kind, /, **fields):
        return self.tell(kind, screen=self.page.evaluate("shown[0]"), **fields)

    def go(self, address):
        self.page.evaluate("address => { location.hash = address }", address)
        self.page.wait_for_timeout(400)
        return self.arrive(address[1:].partition("?")[0])

    def arrive(self, screen):
        self.until(lambda: self.page.evaluate("shown[0]") == screen)
        return self

    def type(self, *moves):
        for move in moves:
            (self.tell if self.first_release else self.send)("typed", text=str(move))
        return self

    def ready_to_move(self):
        self.until(lambda: self.view["board"].get("destinations"))
        return self

    def answer(self, *moves):
        for move in moves:
            self.ready_to_move().type(move)
        return self

    def new_game(self, **choices):
        self.go("#play").send("setup")
        for name, value in (USUAL | choices).items():
            self.send("choose", name=name, value=value)
        self.send("start").page.wait_for_timeout(300)
        return self

    def play(self, count, choose=lambda game: game.legal_moves[0]):
        """As Dark against the computer, for that many moves or to the end."""

        def is_stored():
            return self.game.outcome or (self.game.turn == "dark" and len(self.game.moves) > played)

        played = -1
        for _ in range(count):
            self.until(is_stored)
            if (game := self.game).outcome:
                break
            played = len(game.moves)
            self.answer(choose(game)).send("move_now")
        self.until(is_stored)
        return self

    @property
    def game(self):
        game = Game()
        for move in self.state["game"]["moves"]:
            game.play(move)
        return game

    def solution(self):
        """The solver's moves in the English puzzle on show, from the site's own list."""
        wheel = ZipFile(BytesIO(next(data for name, data in self.site.files.items() if name.endswith("wasm32.whl"))))
        pieces = self.ready_to_move().view["board"]["pieces"].items()
        shown = [{"K" * ("king" in kind) + at for at, kind in pieces if side in kind} for side in ("light", "dark")]
        for row in wheel.read("crownhead/data/puzzles/english.tsv").decode().splitlines():
            fen, line, *_ = row.split("\t")
            if [set(part[1:].split(",")) for part in fen.split(":")[1:]] == shown:
                return line.split()[::2]
        raise LookupError(shown)

    def resign(self, side):
        self.send("resign")
        return self.send("confirm") if self.first_release else self.send("resign_as", side=side)

    def link(self, name="to_play"):
        self.send("dialog", name="share") if self.first_release and name != "to_play" else self.send("share")
        link = next(each for each in self.view["dialog"]["links"] if each["name"] == name)
        if "game" in link:
            self.send("link_sent", game=link["game"])
        self.send("close")
        return link["address"]

    def far_link(self):
        self.until(lambda: self.send("open", kind="invitation").view["dialog"]["address"])
        address = self.view["dialog"]["address"]
        self.send("close")
        return address

    def fill(self, kind, close=True, **values):
        if self.first_release:
            return self.send("dialog", name=kind).send("close", values=values)
        self.send("form", kind=kind)
        for name, value in values.items():
            self.send("enter", name=name, value=value)
        return self.send("close") if close else self

    def send_file(self, name, text):
        data = text.encode()
        return self.go("#games").send("file", name=name, size=len(data), offset=0, data=b64encode(data).decode())

    def backup(self):
        self.go("#games")
        with self.page.expect_download() as download:
            self.send("back_up")
        return Path(download.value.path()).read_bytes()

    def dump(self):
        """From a page of the site that runs no Python."""
        self.page.goto(self.site.url + "notices.html")
        return {"database": self.stores, "session": self.page.evaluate("({...sessionStorage})")}


def damage(ann, ben, links):
    ann.page.evaluate(DATABASE, {"version": 1, "done": "all of it"})
    ann.visit("#learn")
    ann.until(lambda: ann.stores["unreadable"])


def lessons(ann, ben, links):
    """The first task of eight lessons, and two moves of a drill."""

    def live():
        return ann.view["lessons"][lesson]

    def follow_arrow():
        ann.until(lambda: live()["board"].get("routes"))
        for square in live()["board"]["routes"][0]:
            ann.send("click", lesson=lesson, square=square)

    ann.go("#learn")
    for lesson in list(ann.view["lessons"])[:8]:
        while live()["state"] != "right":
            ann.send("act", lesson=lesson)
            if live()["state"] == "asking":
                follow_arrow()
            ann.until(lambda: live()["state"] != "playing")
    if not ann.first_release:
        lesson = "two-kings-against-one"
        for _ in range(2):
            ann.send("act", lesson=lesson)
            follow_arrow()
            ann.until(lambda: live()["state"] == "asking" and live()["board"].get("destinations"))


def games(ann, ben, links):
    engine = Engine()
    ann.new_game().play(150, lambda game: engine.choose(game, seed=1, seconds=0.2))
    assert ann.game.outcome.winner == "dark"
    ann.new_game(level=3, ballot="68").play(1)
    ann.new_game(flying_kings=True, men_capture_backwards=True).answer("11-15").ready_to_move()
    ann.new_game(variant="russian", level=2).answer("c3-d4").ready_to_move()
    ann.new_game(variant="international", side="second").answer("17-21").ready_to_move()
    ann.new_game(opponent="friend", variant="brazilian").type("c3-d4", "f6-e5", "d4xf6")
    names = {} if ann.first_release else {"first_friend": "Zoë", "second_friend": "Иван"}
    ann.new_game(opponent="friend", **names).type("12-16", "21-17", "16-20").resign("light")
    if names:
        ann.new_game(opponent="friend", first_friend="", second_friend="")


def by_link(ann, ben, links):
    def post(name, sender, receiver):
        links[name] = sender.link()
        return receiver.go(links[name])

    post("finished 1", ann.new_game(opponent="friend").type("10-14"), ben).type("22-18")
    post("finished 2", ben, ann).resign("dark")
    post("finished 3", ann, ben)
    post("brazilian 1", ben.new_game(opponent="friend", variant="brazilian").type("e3-f4"), ann)
    post("ann to move 1", ben.new_game(opponent="friend").type("9-13"), ann)
    post("ben to move 1", ann.new_game(opponent="friend").type("11-15"), ben).type("23-19")
    post("ben to move 2", ben, ann).type("8-11")
    post("ben to move 3", ann, ben)


def far(ann, ben, links):
    """By hand: the site is served with no relays."""
    ann.new_game(opponent="far", name="Ann").send("close").type("11-16")
    links["far 1"] = ann.far_link()
    ben.go(links["far 1"]).until(lambda: ben.view["dialog"])
    ben.send("choose", name="name", value="Ben").send("start").answer("24-20")
    links["far 2"] = ben.far_link()
    links["far 3"] = ann.go(links["far 2"]).answer("16-19").far_link()
    ben.go(links["far 3"]).ready_to_move()


def puzzles(ann, ben, links):
    ann.go("#puzzles")
    for message in "next", "next", "daily":
        ann.send(message).answer(*ann.solution())
    ann.send("next").send("solution")
    ann.send("next").answer(ann.solution()[0]).ready_to_move()
    if not ann.first_release:
        links["puzzle"] = ann.send("share").view["dialog"]["links"][0]["address"]
        ann.send("close")


def imports(ann, ben, links):
    ann.send_file("club.pdn", CLUB).until(lambda: len(ann.stores["imported"]) == 3 and "import" not in ann.state)
    ben.send_file("shots.pdn", SHOTS).until(lambda: len(ben.stores["imported"]) == 3 and "import" not in ben.state)


def exercises(ann, ben, links):
    """Ben sets three. Ann solves one, misses one and is halfway through the last."""
    ben.send("practise_report", index=0).arrive("practise")
    dialog = ben.view["dialog"]
    links["set"], links["worksheet"] = dialog["links"][0]["address"], dialog["worksheet"]
    ann.go(links["set"]).answer("5-9", "1x19").until(lambda: ann.state["exercise"]["stage"])
    ann.send("next").send("solution").until(lambda: ann.state["exercise"]["stage"])
    ann.send("next").answer("32-27").ready_to_move()


def review(ann, ben, links):
    ann.new_game(level=4).play(8).resign("dark").send("review").arrive("review")
    if not ann.first_release:
        ann.until(lambda: any("moves" in each for each in ann.state.get("reviews", {}).get("reviews", [])))


def studies(ann, ben, links):
    ann.go("#analyse?variant=russian&fen=W:Wc3,Ke1:Bh8,f6").type("c3-d4").fill("details", Event="Эндшпиль")
    ann.go("#analyse?variant=english").type("9-13").fill("note", comment="Edinburgh, “the worst”", mark="!?").type(
        "22-18", "10-15"
    )
    ann.send("step", plies=-2).type("24-19").fill("details", Event="My openings")
    if not ann.first_release:
        ann.send("shape", start=11, end=15)
        ben.go("#analyse").send("edit").send("choose", name="fen", value="W:WK10,21:B5,K30")
        ben.send("choose", name="variant", value="pool")
    links["study"], links["position"] = ann.link("game"), ann.link("position")
    ann.send("step", plies=-1).send("flip")
    if not ann.first_release:
        ann.fill("note", close=False, comment="Half a thou")


def last_game(ann, ben, links):
    ann.new_game(level=2, clock="30+20").play(3).send("undo")
    for name, value in {"theme": "dark", "set": "club", "numbers": True, "sound": False, "coach": "off"}.items():
        ann.tell("setting", name=name, value=value)


def deep_review(ann, ben, links):
    ann.go("#review").send("deepen")
    ann.until(lambda: any(each.get("searches") for each in ann.state["reviews"]["reviews"]), 120)
    ann.visit("#games")


def begin_run(cat):
    """Two are solved, and the three minutes run out while the others play."""
    cat.go("#practise").send("run").arrive("exercise")
    for _ in range(2):
        cat.answer(*cat.solution())


STEPS = damage, lessons, games, by_link, far, puzzles, imports, exercises, review, studies, last_game, deep_review


def save(ann, ben, cat, links, folder):
    def write(name, value):
        (folder / name).write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")

    folder.mkdir(parents=True, exist_ok=True)
    for name, player in ("ann", ann), ("ben", ben):
        (folder / f"{name}.jsonl").write_bytes(player.backup())
        write(f"{name}.json", player.dump())
    # What Ben does next is in none of the dumps.
    ben.visit(links["ben to move 3"])
    links["ben to move next"] = ben.answer("22-17").link()
    if "far 3" in links:
        links["far next"] = ben.go(links["far 3"]).answer("23x16").far_link()
    write("links.json", links)
    if not cat.first_release:
        cat.until(lambda: cat.state["exercise"]["finished"], 200)
    (folder / "cat.jsonl").write_bytes(cat.backup())
    cat.send_file("long.pdn", SHOTS * 1000).until(lambda: "import" in cat.state and cat.stores["imported"])
    write("cat.json", cat.dump())


def record(dist, folder):
    files = {path.relative_to(dist).as_posix(): path.read_bytes() for path in dist.rglob("*") if path.is_file()}
    first_release = "relays.json" not in files
    with Host(files) as site, sync_playwright() as playwright:
        site.compress = False
        browser = playwright.chromium.launch(**launch_options())
        (ann, ben, cat), links = (Player(browser, site, first_release) for _ in range(3)), {}
        if not first_release:
            begin_run(cat)
        for step in STEPS:
            if not (first_release and step in (far, exercises, deep_review)):
                step(ann, ben, links)
        save(ann, ben, cat, links, folder)


if __name__ == "__main__":
    record(*map(Path, sys.argv[1:]))
