"""The page's sounds, rendered in Node and measured."""

import json
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from sitebuild.paths import ROOT
from sitebuild.shell import run
from sitebuild.tools import program

RATE, JUMPS = 48_000, 13
# The shortest and the longest that each may be heard for, in seconds.
LENGTHS = {
    "lift": (0.02, 0.1),
    "move": (0.05, 0.2),
    "jump": (0.08, 0.23),  # over before the next hop lands
    "crown": (0.8, 1.6),
    "win": (1.0, 1.8),
    "end": (0.5, 1.2),
}
RENDER = """
const { samplesOf } = await import(process.argv[1]);
const [sounds, rate] = JSON.parse(process.argv[2]);
console.log(JSON.stringify(sounds.map(([name, nth]) => [...samplesOf(name, nth, rate)].map((x) => +x.toFixed(5)))));
"""


@cache
def rendered(rate=RATE):
    sounds = [(name, nth) for name in LENGTHS for nth in range(JUMPS + 7 if name == "jump" else 1)]
    arguments = (ROOT / "js/timbres.js").as_uri(), json.dumps([sounds, rate])
    output = run("Rendering the sounds", program("node"), "--input-type=module", "-e", RENDER, *arguments)
    return dict(zip(sounds, map(np.array, json.loads(output)), strict=True))


def peak(samples):
    return np.abs(samples).max()


def pitch(samples, rate=RATE):
    """The strongest frequency that a phone's speaker can make."""
    hertz, strength = np.fft.rfftfreq(rate, 1 / rate), np.abs(np.fft.rfft(samples, rate))
    return hertz[np.argmax(strength * (hertz > 400))]


@pytest.mark.parametrize("name", LENGTHS)
def test_each_is_quiet_lasts_as_it_should_and_ends_with_no_click(name):
    samples, (shortest, longest) = rendered()[name, 0], LENGTHS[name]
    heard = np.flatnonzero(np.abs(samples) > peak(samples) / 100)
    assert 0.05 < peak(samples) < 0.45
    assert shortest < heard[-1] / RATE < longest
    assert peak(samples[-50:]) < 0.001


def test_a_pick_up_is_much_softer_than_a_knock():
    assert peak(rendered()["lift", 0]) < peak(rendered()["move", 0]) / 2.5


@pytest.mark.parametrize("rate", [RATE, 16_000])  # a headset in a call has the second
def test_a_run_of_jumps_rises_by_a_tone_at_least_and_never_turns_shrill(rate):
    jumps = [samples for (name, _), samples in rendered(rate).items() if name == "jump"]
    pitches = [pitch(samples, rate) for samples in jumps]
    assert all(higher / lower > 1.12 for lower, higher in pairwise(pitches[:JUMPS]))
    assert max(pitches) < 3000
    assert max(map(peak, jumps)) < 0.45
