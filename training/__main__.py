import sys

from training.command import main

if __name__ == "__main__":  # A worker process may import this module again.
    sys.exit(main())
