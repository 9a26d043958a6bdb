"""The exam: twenty of the drills' questions, timed, and marked only at the end."""
