"""The API's routes, one file for each subject."""
