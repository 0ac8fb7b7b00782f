"""Edward for Python programs: `from edward import Edward, AsyncEdward`."""
