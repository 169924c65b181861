"""What lets an object show itself in Jupyter. The reports draw it, and load only when one asks."""

from importlib import import_module


class ShownInNotebooks:
    __slots__ = ()

    def _repr_html_(self) -> str:
        html: str = import_module("mazesolve_reports.notebook").html_of(self)
        return html
