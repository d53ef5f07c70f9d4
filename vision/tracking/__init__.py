"""From frame to frame: where the table is, and which markers have moved, are hidden or have gone."""
