"""`python -m typewriter`."""

from typewriter.cli import main

main()
