"""Files, folders and zips in; events and problems out. Nothing here needs the daemon."""
