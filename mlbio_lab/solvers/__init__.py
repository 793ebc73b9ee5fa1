"""Numerics that no lesson shows, each behind one plain function."""
