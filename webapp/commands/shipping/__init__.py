"""The subcommands that take a game to where its players are. See docs/hosts/going-public.md."""
