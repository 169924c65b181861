"""What lets an object show itself in Jupyter.

This is the solver's one import of the reports, and `pyproject.toml` declares it. The reports cannot
register themselves instead, since a notebook may have imported nothing but `mazesolve`.
"""


class ShownInNotebooks:
    __slots__ = ()

    def _repr_html_(self) -> str:
        from mazesolve_reports.notebook import html_of

        return html_of(self)
