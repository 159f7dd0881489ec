"""The subcommands of `sss`."""
