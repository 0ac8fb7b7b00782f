"""Edward for agents: MCP tools, Claude Code hooks, and setting clients up to use them."""

AGENTS_MIND = "agents"
"""Where an agent's memory goes unless the user names a mind, so that a diary reaches no vendor."""
