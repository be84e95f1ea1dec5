"""The `yuletray` command: a module for each subcommand."""
