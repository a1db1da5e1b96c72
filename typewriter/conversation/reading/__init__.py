"""Read what a follow-up asks for, with no model: its clauses, and the place that each is about."""
