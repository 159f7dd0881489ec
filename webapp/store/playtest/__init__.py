"""What designers keep: publications, start links, notes, analytics and their key."""
