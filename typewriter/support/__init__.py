"""What every layer uses: limits, lazy exports, safe display and text files."""
