"""Reading lexicons from the files that people have, and learning one from parallel text."""
