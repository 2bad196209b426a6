"""Draws random .tflite models and compares tosa-run with LiteRT. See docs/testing.md."""
