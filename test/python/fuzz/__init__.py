"""Runs the fuzz targets from seeds that the differential test's recipes give."""
