import atexit
import os

import nbval.plugin
from nbval.kernel import RunningKernel

# A progress bar appears only on a slow machine, and nbval would count it as changed output.
os.environ["TQDM_DISABLE"] = "1"
# Each core already has a test process, and idle BLAS threads would spin at its expense.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"


class SharedKernel(RunningKernel):
    """Notebooks take turns in one emptied kernel, which saves importing everything for each.

    tests/deployment runs every lesson in a kernel of its own.
    """

    running = None

    def __init__(self, kernel_name, cwd, startup_timeout):
        if not (SharedKernel.running and SharedKernel.running.is_alive()):
            SharedKernel.running = RunningKernel(kernel_name, cwd, startup_timeout)
            atexit.register(SharedKernel.running.stop)
        self.km, self.kc = SharedKernel.running.km, SharedKernel.running.kc
        emptied = self.execute_cell_input(f"import os; os.chdir({cwd!r})\n%reset -f")
        self.await_reply(emptied, startup_timeout)

    def stop(self):
        """The next notebook will want it."""


nbval.plugin.RunningKernel = SharedKernel
