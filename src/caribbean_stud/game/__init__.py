"""The rules of Caribbean Stud, as immutable values and pure functions."""
