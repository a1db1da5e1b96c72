"""What any language model is asked, and how its replies are read. A provider adds only a transport."""
