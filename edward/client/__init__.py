"""How every command, hook and program reaches the daemon. Nothing here imports anything heavy."""
