"""What every part shares: the estimator protocol, Dataset, input checks and progress."""
