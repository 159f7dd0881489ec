"""The Flask app: pages, sockets and who is who."""
