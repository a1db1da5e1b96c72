"""The follow-up parser: from the words of a later turn or an afterthought to the changes they ask for."""
