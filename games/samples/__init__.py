"""Made-up players and matches, for benchmarks and for looking at the site."""
