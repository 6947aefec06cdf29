"""How a log was read, for the terminal."""

from recgraph.data.load import Loaded


def as_json(loaded: Loaded) -> dict[str, object]:
    log = loaded.log
    return {
        "graph.users": log.shape[0],
        "graph.items": log.shape[1],
        "graph.edges": int(log.starts_edge.sum()),
        "graph.events": len(log.users),
    }


def summary(loaded: Loaded) -> str:
    return f"Read {len(loaded.log.users):,} events."


def report(loaded: Loaded) -> str:
    return "\n".join(f"{key}: {value}" for key, value in as_json(loaded).items())
