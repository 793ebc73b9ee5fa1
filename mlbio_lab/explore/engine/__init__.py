"""What every explorer runs on: controls, steps, frames and the screen."""
