"""One round between two fighters. It treats both alike and rolls no dice."""
