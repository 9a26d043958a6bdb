"""Values as people type them and as JSON carries them."""
