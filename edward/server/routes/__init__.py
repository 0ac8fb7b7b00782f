"""The routes that are not plain operations. Each module has `add(api)`, which the application calls."""
