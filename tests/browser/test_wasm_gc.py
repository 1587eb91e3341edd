"""On an iPhone or an iPad, Python starts without WebAssembly GC, whichever Pyodide is shipped."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from player import click, ready
from sitebuild.shell import run
from sitebuild.tools import program

WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.3"
# As a worker sees them: it has no maxTouchPoints.
NAVIGATORS = {
    "iPhone": (f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) {WEBKIT} Mobile/15E148 Safari/604.1", "iPhone"),
    "iPad": (f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {WEBKIT} Safari/605.1.15", "MacIntel"),
    "Chrome": ("Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36", "Linux x86_64"),
}
# Goes ahead of the worker's script, and keeps all that reaches the browser's compiler, except as a stream.
WATCH = """{
  const [userAgent, platform] = %s;
  Object.defineProperties(navigator, { userAgent: { value: userAgent }, platform: { value: platform } });
  self.compiled = [];
  const keep = (act) => (target, given, ...rest) => {
    if (!(given[0] instanceof WebAssembly.Module)) compiled.push(new Uint8Array(given[0]).slice());
    return act(target, given, ...rest);
  };
  const call = keep((target, given) => target(...given));
  for (const name of ["compile", "instantiate"])
    WebAssembly[name] = new Proxy(WebAssembly[name], { apply: (target, _, given) => call(target, given) });
  WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: keep(Reflect.construct) });
  WebAssembly.compileStreaming = () => Promise.reject();
}"""
COMPILED = "compiled.map((bytes) => new FileReaderSync().readAsDataURL(new Blob([bytes])).split(',')[1])"


@pytest.mark.parametrize("device", NAVIGATORS)
def test_apple_devices_compile_nothing_that_safari_16_cannot(new_context, site, device):
    watch = (WATCH % json.dumps(NAVIGATORS[device])).encode()
    site.intercept = lambda name, content: watch + content if name.startswith("assets/worker-") else content
    page = new_context(service_workers="block").new_page()
    page.goto("./")
    ready(page)
    click(page, 9, 13)
    expect(page.locator(", ".join(f"[data-square='{n}'][data-piece]" for n in range(21, 25)))).to_have_count(3)

    modules = page.workers[0].evaluate(COMPILED)
    assert max(map(len, modules)) > 5_000_000, "the interpreter is among them"
    script = Path(__file__).with_name("needs-newer-wasm.js")
    faults = [*filter(None, json.loads(run("wabt", program("node"), script, stdin=json.dumps(modules))))]
    # Chrome shows that the test sees GC where there is some.
    assert bool(faults) == (device == "Chrome"), faults
