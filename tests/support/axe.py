"""The WCAG checks of axe-core."""

from sitebuild.paths import NODE_MODULES

_RUN = """async () => {
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 120)}`));
}"""


def violations(page):
    opacity = page.evaluate("getComputedStyle(document.documentElement).opacity")
    assert opacity == "1", "axe passes any colours that it cannot see: mark the test `painted`"
    if not page.evaluate("'axe' in window"):
        page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    return page.evaluate(_RUN)
