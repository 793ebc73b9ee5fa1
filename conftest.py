import os

# A progress bar appears only on a slow machine, and nbval would count it as changed output.
os.environ["TQDM_DISABLE"] = "1"
# Each core already has a test process, and idle BLAS threads would spin at its expense.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
