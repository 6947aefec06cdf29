"""How an article's reader runs recgraph on the same log, with the same settings."""

import msgspec


class Arguments(msgspec.Struct, frozen=True):
    """The arguments that give the log, and how it is read and measured. They name files, never folders."""

    shell: str | None = None  # for `recgraph recommend`. No shell can pass a DataFrame or a function
    python: str = "data"  # for `recgraph.recommend` and `recgraph.fit`

    def recommend(self, audience: str, model: str | None = None) -> str:
        """Return the command that makes the lists for an audience, from `model` or else the advised one."""
        if self.shell is None:
            chosen = ("" if audience == "users" else f", {audience=}") + (f", {model=}" if model else "")
            return f"lists = recgraph.recommend({self.python}{chosen})"
        chosen = ("" if audience == "users" else f" --for {audience}") + (
            f" --model {model}" if model else ""
        )
        return (
            f"recgraph recommend {self.shell}{chosen} --out for-{audience}{f'-{model}' if model else ''}.csv"
        )

    def fit(self) -> str:
        """Return the call that fits the model for lists that keep up."""
        return f"model = recgraph.fit({self.python})"
