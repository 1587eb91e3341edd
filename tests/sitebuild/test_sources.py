import pytest

from sitebuild.sources import hot_modules

SOURCES = {
    "game/rules/types.pxd": b"ctypedef unsigned long long u64\n",
    "game/rules/moves.py": b"",
    "game/rules/moves.pxd": b"cimport cython\nfrom game.rules.types cimport u64\n",
    "game/engine/search.py": b"",
    "game/engine/other.pxd": b"",
    "game/plain.py": b"",
}


def test_only_a_source_with_a_pxd_beside_it_is_hot():
    assert [module.name for module in hot_modules(SOURCES)] == ["game.rules.moves"]


@pytest.mark.parametrize(
    "statement",
    [
        "from game.rules.moves cimport Generator",
        "from game.rules.moves cimport (\n    Generator,\n    count,\n)",
        "from game.rules cimport moves  # a module",
        "from ..rules.moves cimport Generator",
        "cimport cython, game.rules.moves as moves",
    ],
)
def test_inputs_hold_every_pxd_reached_and_no_other(statement):
    modules = hot_modules({**SOURCES, "game/engine/search.pxd": statement.encode()})
    assert set(modules[-1].inputs) == {
        "game/engine/search.py",
        "game/engine/search.pxd",
        "game/rules/moves.pxd",
        "game/rules/types.pxd",
    }
