"""What scripts/bench runs: a module a section, each printing a Markdown table."""
