"""Reading a content folder's files, and building a `Catalog` from them."""
