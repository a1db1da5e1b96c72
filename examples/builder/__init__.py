"""A document builder that embeds Typewriter. README.md says where to start reading."""
