"""The Flask app: HTTP routes, sockets, cookies, limits and running a server. The game's rules are elsewhere."""
