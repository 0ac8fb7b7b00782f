"""Edward: an episodic memory for one person and their agents."""
