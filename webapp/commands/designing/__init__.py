"""The subcommands that work on a content folder."""
