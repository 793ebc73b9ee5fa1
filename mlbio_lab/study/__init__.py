"""`compare`: a whole study, from its design to calls on a new cohort."""
