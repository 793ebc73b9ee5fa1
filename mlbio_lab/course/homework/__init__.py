"""Homework: personal data and practice for students, and an nbgrader course for instructors.

What is imported here needs no nbgrader.
"""

from .practice import Practice
from .student import Student, check_example

__all__ = ["Practice", "Student", "check_example"]
