"""`python -m typewriter`."""

from typewriter.cli import main

if __name__ == "__main__":
    main()
