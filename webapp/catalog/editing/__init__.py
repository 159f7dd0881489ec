"""What tools that edit content need: JSON Schemas, references to ids, and rewriting JSON in place."""
