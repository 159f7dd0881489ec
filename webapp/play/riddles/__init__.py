"""The Daily Riddle against the database: who may play which day, and what counts."""
