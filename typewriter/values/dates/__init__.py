"""Dates, periods and times: finding them in running text, and reading them."""
