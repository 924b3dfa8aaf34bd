"""The rules alone, a file to a topic: numbers in, numbers out."""
