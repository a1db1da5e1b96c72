"""Numbers: finding them in running text, and reading them."""
