"""What many rounds do to a balance."""
