"""The stored formats, which may never change: exact JSON, JSON Pointers and digests."""
