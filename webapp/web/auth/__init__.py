"""Cookies, shutting out revoked devices, and security headers."""
