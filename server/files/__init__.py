"""Everything that is kept on disk, and the readers of what people save and type."""
