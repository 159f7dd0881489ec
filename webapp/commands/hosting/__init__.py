"""The subcommands that serve a game or work on its database."""
