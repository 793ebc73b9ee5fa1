"""Give Binder's Jupyter server the settings that the `mlbio-lab` command would pass to it."""

import sys
from pathlib import Path

from jupyter_core.paths import jupyter_config_dir
from jupyter_server.services.config.manager import ConfigManager

from mlbio_lab.course.command import jupyter_settings

config = ConfigManager(write_config_dir=jupyter_config_dir())
config.update("jupyter_server_config", jupyter_settings(Path(sys.argv[1])))
