"""`python -m recgraph`."""

from recgraph.cli.commands import main

raise SystemExit(main())
