"""How an article's reader runs recgraph on the same log, with the same settings."""

import msgspec


class Arguments(msgspec.Struct, frozen=True):
    """The arguments that give the log, and how it is read and measured. They name files, never folders."""

    shell: str | None = None  # for `recgraph recommend`. No shell can pass a DataFrame or a function
    python: str = "data"  # for `recgraph.recommend` and `recgraph.fit`

    def recommend(self, audience: str, model: str | None = None) -> str:
        """Return the command that makes the lists for an audience, from `model` or else the advised one."""
        is_for_users = audience == "users"  # which is the default
        if self.shell is None:
            keywords = "" if is_for_users else f", audience={audience!r}"
            keywords += f", model={model!r}" if model else ""
            return f"lists = recgraph.recommend({self.python}{keywords})"
        options = "" if is_for_users else f" --for {audience}"
        options += f" --model {model}" if model else ""
        file = f"for-{audience}-{model}.csv" if model else f"for-{audience}.csv"
        return f"recgraph recommend {self.shell}{options} --out {file}"

    def fit(self) -> str:
        """Return the call that fits the model for lists that keep up."""
        return f"model = recgraph.fit({self.python})"
