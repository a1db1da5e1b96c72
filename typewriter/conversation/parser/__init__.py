"""The follow-up parser: from the words of a later turn to the changes that they ask for."""
