"""One line of the benchmark's report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    name: str
    value: float
    detail: str
    """The measurements behind the value."""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        return too_low or (self.at_most is not None and self.value > self.at_most)

    def __str__(self) -> str:
        bounds = {"≥": self.at_least, "≤": self.at_most}
        target = " ".join(f"{sign} {bound:.3g}" for sign, bound in bounds.items() if bound is not None)
        verdict = "MISSED" if self.missed else "met" if target else ""
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        return f"| {self.name} | {value} | {target} | {verdict} | {self.detail} |"


HEADING = "| Measure | Result | Target | | From |\n|---|---|---|---|---|"
