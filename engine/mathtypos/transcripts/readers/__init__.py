"""From the bytes of a file to batches of rows. What a row means is for `shapes` to say."""
