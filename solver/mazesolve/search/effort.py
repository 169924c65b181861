"""One limit on nodes and seconds, shared out among the searches behind one answer."""

from mazesolve.budget import Budget, check_budget


class Effort:
    """After Ctrl-C every budget is as small as can be, so that the answer is put together fast."""

    def __init__(self, nodes: int | None = None, seconds: float | None = None) -> None:
        check_budget(nodes, seconds)
        self.nodes = nodes
        self.seconds = seconds
        self.interrupted = False

    def budget(self, share: float, default_nodes: int) -> Budget:
        """A fresh budget, with `share` of the nodes and of the seconds."""
        if self.interrupted:
            return Budget(1, None, default_nodes=1)
        whole = Budget(self.nodes, self.seconds, default_nodes=default_nodes)
        seconds = None if self.seconds is None else max(self.seconds * share, 1e-9)
        return Budget(max(1, int(whole.nodes * share)), seconds, default_nodes=1)
