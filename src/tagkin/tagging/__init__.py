"""Keyword suggestions: hints, the two taggers and calibration."""
