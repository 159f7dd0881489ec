"""Running a server: gunicorn, health, logs, metrics, proxies and housekeeping."""
