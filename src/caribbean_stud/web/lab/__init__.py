"""The odds lab's questions, and the jobs that answer them."""
