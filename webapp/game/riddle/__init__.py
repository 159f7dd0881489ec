"""The Daily Riddle: a short fight against a hidden rule, which is the same for everyone on one day."""
