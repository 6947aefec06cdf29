"""`recgraph build`, from a checkout. With no arguments it rebuilds the checkout's report/ and figures/."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036  # an older Python must get this far
        print("recgraph needs Python 3.11 or later. Run build.py with one.", file=sys.stderr)
        sys.exit(2)
    launcher = Path(__file__).resolve()
    sys.path.insert(0, str(launcher.with_name("src")))
    try:
        from recgraph.cli.commands import main

        sys.exit(main(launcher=launcher))
    except ModuleNotFoundError as missing:
        if str(missing.name).startswith("recgraph"):
            raise
        print(f"{missing}. This installs every package that recgraph needs:", file=sys.stderr)
        print(f'  "{sys.executable}" -m pip install -r "{launcher.parent}/requirements.txt"', file=sys.stderr)
        sys.exit(2)
