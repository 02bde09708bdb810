"""Deliberately changed subjects, which show that the checks catch faults and spare harmless variety."""
