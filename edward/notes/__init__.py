"""Notes: the decisions, rules and solved problems in an agent's sessions, and what to tell the next one."""
