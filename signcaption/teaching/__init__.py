"""Teaching: recordings become checked takes of the user's own signs."""
