"""One module a command. Each imports its work late, so that `dicebox --help` stays quick."""
