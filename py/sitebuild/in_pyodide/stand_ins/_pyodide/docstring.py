"""Pyodide's own inspects the signature of each of its C functions, for `help()`."""


def get_cmeth_docstring(function: object) -> str:
    return ""
