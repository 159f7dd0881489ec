"""Takes a publication from `sss publish --to`. See docs/contributors/protocol.md."""
