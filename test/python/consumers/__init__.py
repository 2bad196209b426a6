"""Hands our TOSA to other tools, and compares what they compute."""
