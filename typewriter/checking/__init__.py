"""The answer check: witnesses that know nothing of how a payload was made, each with its objections."""
