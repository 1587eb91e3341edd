"""The packs in a folder of a test's own, from which files can be held back as they are on a first visit."""

import json

from crownhead import packs

SHIPPED = packs.FOLDER


class ScratchPacks:
    def __init__(self, tmp_path, monkeypatch, *late, made_up=None):
        """Files whose names start with one of `late` are only in the manifest, and so are those that are `made_up`."""
        self.folder, self.late = tmp_path / "data", dict(made_up or {})
        for path in SHIPPED.rglob("*.*"):
            name = path.relative_to(SHIPPED).as_posix()
            if name.startswith(late):
                self.late[name] = path.read_bytes()
            else:
                self._place(name).symlink_to(path)
        self._place("manifest.json").write_text(json.dumps({name: len(data) for name, data in self.late.items()}))
        monkeypatch.setattr(packs, "FOLDER", self.folder)

    def _place(self, name):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        return self.folder / name

    def serve(self, page, outcome="fetched", most=1000):
        """Answer what a FakePage has asked to download, and all that it asks for then. Return the names."""
        names = []
        while page.wait(0).fetches and len(names) < most:
            names.append(name := page.fetches.popleft())
            if outcome != "failed":
                self._place(name).write_bytes(self.late[name])
            page.tell("fetched", name=name, outcome=outcome)
        return names
