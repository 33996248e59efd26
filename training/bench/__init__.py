"""`make bench`: the figures of docs/benchmark.md."""
