"""The course as a book that any static host can serve. Sphinx makes the book; we write its pages."""
