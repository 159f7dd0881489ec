"""Games that leave or replace the one in play: copies, files and saved games."""
