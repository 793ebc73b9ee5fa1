"""The course as a book that any static host can serve, bound by Sphinx."""
