"""Opening the database, its core tables, and what SQLite and PostgreSQL each need."""
