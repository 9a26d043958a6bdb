"""Commands and terminal output. Command modules import heavy libraries only when they run."""
