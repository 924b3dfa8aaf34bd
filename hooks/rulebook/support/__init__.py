"""What every other package may use: errors, progress, safe output and the package's files."""
