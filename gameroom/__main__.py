"""`python -m gameroom` is the `gameroom` command."""

import sys

from .cli.main import main

sys.exit(main())
