"""One reader for each format. Each gives a `Document`, and keeps no markup of its own."""
