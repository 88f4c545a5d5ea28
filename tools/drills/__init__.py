"""Fault drills: three real nodes under load, faults drawn from a seed, and a checker of the result."""
