"""TF operators as text, with what they should compute. See docs/tensorflow.md."""
