"""The comparisons that peers.py runs, by subject."""
